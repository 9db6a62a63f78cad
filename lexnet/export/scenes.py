"""Lays a subgraph out for drawing. Lengths are in CSS pixels, and y grows downward."""

import math
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexnet.export.subgraphs import Subgraph

FONT_SIZE, BOX_HEIGHT = 13, 26
INK, GRAY = "#1d2733", "#667380"

# From the palette of Okabe and Ito, which color-blind readers can tell apart.
_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a68a6", "#8c6d46")
_ROW, _MARGIN, _HEADING, _SPAN = 36, 24, 64, 230
_LEAST_WIDTH = 600
_LONGEST_LABEL = 32
_TIES_DRAWN = 2
_SPOKE = 1.7
"""The distance from the center to a neighbor, where a tie between neighbors is 1."""

_LAYOUT_STEPS = 200
_MEASURES = ("rank", "score", "frequency", "degree", "ncount", "arc", "bsd")


@dataclass(frozen=True)
class Box:
    word: str
    label: str
    x: float
    y: float
    width: float
    color: str
    filled: bool
    details: list[str]
    aside: str = ""
    """Text to the right of the box."""


@dataclass(frozen=True)
class Line:
    source: int
    target: int
    width: float
    color: str
    opacity: float
    dashed: bool
    details: str


@dataclass(frozen=True)
class Scene:
    title: str
    legend: str
    width: float
    height: float
    boxes: list[Box]
    lines: list[Line]
    curved: bool


def lay_out(graph: Subgraph) -> Scene:
    clues, results = graph.with_role("clue"), graph.with_role("result")
    if graph.kind == "neighborhood":
        return _neighborhood(graph, clues[0], results)
    return _search(graph, clues, results)


def _search(graph: Subgraph, clues: list[str], results: list[str]) -> Scene:
    """Put the clues on the left, and the results on the right in their order."""

    def mean_rank(clue: str) -> float:
        return float(np.mean([graph.nodes[word]["rank"] for word in graph.edges[clue]] or [0]))

    colors = dict(zip(clues, cycle(_COLORS)))
    left, right = (max(map(_box_width, words)) for words in (clues, results))
    rows = max(len(clues), len(results))
    boxes = []
    for place, clue in enumerate(sorted(clues, key=mean_rank)):
        y = _HEADING + (place + 0.5) * _ROW * rows / len(clues)
        boxes.append(_box(graph, clue, _MARGIN + left / 2, y, left, colors[clue], filled=True))
    edge = _MARGIN + left + _SPAN + right
    for place, word in enumerate(results):
        y = _HEADING + (place + 0.5) * _ROW * rows / len(results)
        aside = ", ".join(
            _evidence(clue, graph.edges[word][clue]) for clue in sorted(graph.edges[word])
        )
        aside, color = aside or "(meaning)", GRAY if place else INK
        boxes.append(_box(graph, word, edge - right / 2, y, right, color, not place, aside))
    styles = {
        (clue, word): (colors[clue], 0.9 if word == results[0] else 0.4)
        for word in reversed(results)
        for clue in graph.edges[word]
    }
    width = edge + max(_text_width(box.aside) for box in boxes) + _MARGIN
    return Scene(
        _label(" + ".join(clues), 60),
        _legend(graph, "Best match first."),
        max(width, _LEAST_WIDTH),
        _HEADING + rows * _ROW + _MARGIN / 2,
        boxes,
        _lines(graph, boxes, styles),
        curved=True,
    )


def _neighborhood(graph: Subgraph, center: str, neighbors: list[str]) -> Scene:
    """Put the word in the middle, and around it the groups that its neighbors form."""
    tied = _closest_ties(graph, neighbors)
    colors = dict.fromkeys(neighbors, GRAY)
    for group, color in zip(_groups(tied), _COLORS, strict=False):
        colors |= {neighbors[place]: color for place in group}

    words = [center, *neighbors]
    widths = np.array([_box_width(word) for word in words])
    places = _spread(_unfolded(tied), widths)
    places -= (places[:, 0] - widths / 2).min(), places[:, 1].min()
    spanned = (places[:, 0] + widths / 2).max()
    width = max(spanned + 2 * _MARGIN, _LEAST_WIDTH)
    places += (width - spanned) / 2, _HEADING + _ROW / 2
    boxes = [
        _box(graph, word, x, y, span, colors.get(word, INK), filled=word == center)
        for word, (x, y), span in zip(words, places.tolist(), widths.tolist(), strict=True)
    ]
    styles = {(center, word): (GRAY, 0.22) for word in graph.edges[center]}
    for a, b in np.array(neighbors, object)[np.argwhere(np.triu(tied))]:
        styles[a, b] = (colors[a], 0.7) if colors[a] == colors[b] else (GRAY, 0.4)
    return Scene(
        f"Around {_label(center)}",
        _legend(graph, "Colors mark groups of neighbors."),
        float(width),
        float(places[:, 1].max()) + _MARGIN + BOX_HEIGHT / 2,
        boxes,
        _lines(graph, boxes, styles),
        curved=False,
    )


def _closest_ties(graph: Subgraph, words: list[str]) -> NDArray[np.bool_]:
    """Flag a few pairs for each word, by Dice's coefficient. All ties would hide the words."""

    def closeness(a: str, b: str) -> tuple[float, bool]:
        strengths = graph.nodes[a]["strength"] + graph.nodes[b]["strength"]
        return graph.edges[a][b]["count"] / max(strengths, 1), bool(graph.edges[a][b]["links"])

    place = {word: number for number, word in enumerate(words)}
    tied = np.zeros((len(words), len(words)), bool)
    for word, row in zip(words, tied, strict=True):
        others = [(closeness(word, other), other) for other in graph.edges[word] if other in place]
        row[[place[other] for _, other in sorted(others)[-_TIES_DRAWN:]]] = True
    return tied | tied.T


def _groups(tied: NDArray[np.bool_]) -> list[list[int]]:
    """Return the groups of two words or more, the largest first.

    Groups are merged while that raises the modularity, as Clauset, Newman and Moore (2004) do.
    """
    groups, between = {place: [place] for place in range(len(tied))}, tied.astype(np.int64)
    while True:
        degrees = between.sum(axis=0)
        gains = np.triu(between * degrees.sum() - np.outer(degrees, degrees), 1)
        if gains.max() <= 0:
            return sorted((it for it in groups.values() if len(it) > 1), key=len, reverse=True)
        kept, merged = divmod(int(gains.argmax()), len(gains))
        groups[kept] += groups.pop(merged)
        for side in (between, between.T):
            side[kept] += side[merged]
            side[merged] = 0


def _unfolded(tied: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Place the center and its neighbors so that distances follow the paths between them.

    This is the stress majorization of Gansner, Koren and North (2004), starting from a circle.
    """
    lengths = np.pad(np.where(tied, 1, np.inf), (1, 0), constant_values=_SPOKE)
    np.fill_diagonal(lengths, 0)
    size = len(lengths)
    for via in range(size):
        lengths = np.minimum(lengths, lengths[:, via, None] + lengths[via])
    weights = np.divide(1, lengths**2, out=np.zeros_like(lengths), where=lengths > 0)
    solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    places = np.exp(2j * np.pi * np.arange(size) / size)  # x + iy
    for _ in range(_LAYOUT_STEPS):
        directions = np.sign(np.subtract.outer(places, places))
        places = solve @ (weights * lengths * directions).sum(axis=1)
    points = np.column_stack([places.real, places.imag])
    return np.asarray(points / np.abs(points).max() * (60, 42) * math.sqrt(size))


def _spread(places: NDArray[np.float64], widths: NDArray[np.float64]) -> NDArray[np.float64]:
    """Push overlapping boxes apart, each pair in the direction that needs the least movement."""
    room = np.stack(np.broadcast_arrays((widths[:, None] + widths) / 2 + 10, _ROW), axis=-1)
    order = np.sign(np.subtract.outer(*[np.arange(len(places))] * 2))[..., None]
    while True:
        apart = places[:, None] - places
        overlap = room - np.abs(apart)
        collides = (overlap > 0).all(axis=-1, keepdims=True) & (order != 0)
        if not collides.any():
            return places
        least = np.arange(2) == overlap.argmin(axis=-1, keepdims=True)
        push = np.where(apart == 0, order, np.sign(apart)) * (overlap / 2 + 0.5)
        # The slight growth ends the loop even where a crowd has no room to yield.
        places = 1.002 * places + (push * (collides & least)).sum(axis=1)


def _box(
    graph: Subgraph,
    word: str,
    x: float,
    y: float,
    width: float,
    color: str,
    filled: bool,
    aside: str = "",
) -> Box:
    node = graph.nodes[word]
    details = [f"{name} {round(node[name], 3):,}" for name in _MEASURES if name in node]
    return Box(word, _label(word), x, y, width, color, filled, details, _label(aside, 100))


def _lines(
    graph: Subgraph, boxes: list[Box], styles: Mapping[tuple[str, str], tuple[str, float]]
) -> list[Line]:
    place = {box.word: number for number, box in enumerate(boxes)}
    heaviest = max([8, *(graph.edges[a][b]["count"] for a, b in styles)])
    lines = []
    for (a, b), (color, opacity) in styles.items():
        count, links = graph.edges[a][b]["count"], graph.edges[a][b]["links"]
        width = 1.2 + 5 * math.sqrt(count / heaviest)
        details = "; ".join(filter(None, [count and f"{a}–{b} {count:,}", links]))
        lines.append(Line(place[a], place[b], width, color, opacity, not count, details))
    return lines


def _evidence(clue: str, edge: Mapping[str, Any]) -> str:
    parts = [f"{edge['count']:,}"] * bool(edge["count"]) + ["(link)"] * bool(edge["links"])
    return " ".join([clue, *parts])


def _legend(graph: Subgraph, opening: str) -> str:
    dashed = any(not edge["count"] for edges in graph.edges.values() for edge in edges.values())
    return f"{opening} Wider lines have higher counts{'; dashed ones only a link' * dashed}."


def _label(text: str, longest: int = _LONGEST_LABEL) -> str:
    """Cut a long text short, and replace what neither a font nor XML can hold."""
    shown = ("�" if unicodedata.category(each) in ("Cc", "Cn", "Cs") else each for each in text)
    label = "".join(shown)
    return label if len(label) <= longest else f"{label[: longest - 1]}…"


def _box_width(word: str) -> float:
    return _text_width(_label(word)) + 22


def _text_width(text: str) -> float:
    """Estimate it generously, since a page or an SVG file is shown in the reader's own fonts."""

    def ems(letter: str) -> float:
        if letter in "mwMW@%…" or unicodedata.east_asian_width(letter) in "WF":
            return 1.0
        return 0.38 if letter in "fijlrt.,' -" else 0.76 if letter.isupper() else 0.64

    return FONT_SIZE * sum(map(ems, text))
