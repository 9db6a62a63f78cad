"""`Network`'s jobs for a psycholinguistic study."""

from lexnet.network.base import Base


class Studying(Base):
    pass
