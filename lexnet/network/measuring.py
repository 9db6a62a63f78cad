"""`Network`'s jobs in HAL space."""

from lexnet.network.base import Base


class Measuring(Base):
    pass
