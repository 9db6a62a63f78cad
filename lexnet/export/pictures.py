"""`lexnet draw`: a search or a word's surroundings, as an image or as one interactive page."""

from __future__ import annotations

import base64
import hashlib
import json
import os
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from lexnet import export
from lexnet.errors import InputError
from lexnet.export import images
from lexnet.export.scenes import Scene, lay_out
from lexnet.export.subgraphs import Subgraph, subgraph
from lexnet.files import check_free, replacing
from lexnet.graph.workspace import Workspace

if TYPE_CHECKING:
    import networkx as nx

FORMATS = ("png", "svg", "html")
MAX_WORDS = 200

_DATA = Path(__file__).parent / "data"


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing that shows in a notebook, and the graph behind it."""

    _subgraph: Subgraph
    scene: Scene

    @cached_property
    def graph(self) -> nx.Graph:
        return export.as_networkx(self._subgraph)

    def save(self, file: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Write a `.png`, `.svg` or `.html` file."""
        path = Path(file).expanduser()
        content = self._content(check_destination(path, overwrite))
        with replacing(path) as draft:
            draft.write_bytes(content)
        return path

    def __repr__(self) -> str:
        return f"<Picture of {len(self.scene.boxes)} words: {self.scene.title}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self._content("png"), {"width": round(self.scene.width)}

    def _content(self, format: str) -> bytes:
        if format == "png":
            return images.png(self.scene)
        return (_page if format == "html" else images.svg)(self.scene).encode()


def draw(
    workspace: Workspace,
    texts: Sequence[str],
    ranking: str | None,
    limit: int | None,
    *,
    offensive: bool,
) -> Picture:
    if limit is not None and not 1 <= limit <= MAX_WORDS:
        raise InputError(
            f"--limit must be from 1 to {MAX_WORDS} for a picture, not {limit}. "
            "For more words, give Gephi a .graphml file from `lexnet export`."
        )
    graph = subgraph(workspace, texts, ranking, limit, offensive=offensive)
    if not graph.with_role("result"):
        raise InputError("No word was found, so there is nothing to draw.")
    return Picture(graph, lay_out(graph))


def check_destination(path: Path, overwrite: bool) -> str:
    """Return the format that a file's name asks for, if the file may be written."""
    if (format := path.suffix.lower()[1:]) not in FORMATS:
        raise InputError("End the picture's name in .png, .svg or .html.")
    check_free([path], overwrite)
    return format


def picture_name(texts: Sequence[str]) -> Path:
    """Name a picture after its words.

    >>> picture_name(["Tusk,", "../trunk"]).name
    'tusk-trunk.png'
    """
    stem = "-".join(re.findall(r"\w+", " ".join(texts).lower()))
    return Path(f"{stem[:60] or 'picture'}.png")


def _page(scene: Scene) -> str:
    """Words enter the page only as JSON, and its policy lets no script run but its own."""
    script = (_DATA / "picture.js").read_text(encoding="utf-8")
    return Template((_DATA / "picture.html").read_text(encoding="utf-8")).substitute(
        scene=json.dumps(asdict(scene)).replace("<", "\\u003c"),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
