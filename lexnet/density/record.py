"""How a space was made: all that a methods section, or a second run, needs."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from lexnet.density.plan import Origin
from lexnet.hal.settings import PRESETS, Settings


@dataclass(frozen=True)
class Corpus:
    network: str
    """The network's identity."""

    generation: int
    sources: tuple[str, ...]
    """Their names. A Neo4j without its folder does not know them."""

    documents: int
    tokens: int
    """What a frequency per million divides by. It is 0 for an edge list."""

    analyzer: str | None


@dataclass(frozen=True)
class SpaceRecord:
    name: str
    preset: str
    origin: Origin
    settings: Settings
    corpus: Corpus
    lexicon_size: int
    context_size: int
    """As they came out: a small corpus has fewer words than the settings ask for."""

    threshold: float
    """Always a distance, even where ARC is a similarity."""

    sampled_pairs: int
    version: str

    @property
    def high_arc(self) -> Literal["near", "far"]:
        """What a high ARC says about a word's neighbors."""
        return "near" if self.settings.arc == "similarity" else "far"

    @property
    def description(self) -> str:
        """The space in a line, to go with every result."""
        settings = self.settings
        return (
            f"Space {self.name}, from {self.origin}: {settings.normalization} vectors, "
            f"{settings.metric} distance, threshold {self.threshold:.6g}. "
            f"ARC is a {settings.arc}, so a high ARC means {self.high_arc}."
        )

    @property
    def changes(self) -> dict[str, Any]:
        """The settings that differ from the preset's."""
        usual = vars(PRESETS[self.preset])
        return {name: value for name, value in vars(self.settings).items() if value != usual[name]}

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "SpaceRecord":
        corpus = Corpus(**fields["corpus"] | {"sources": tuple(fields["corpus"]["sources"])})
        parts: dict[str, Any] = {"settings": Settings(**fields["settings"]), "corpus": corpus}
        return cls(**fields | parts)
