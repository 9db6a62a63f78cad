"""Lays a subgraph out for drawing. Lengths are in CSS pixels, and y grows downward."""

import math
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

FONT_SIZE, BOX_HEIGHT = 13, 26
INK, GRAY = "#1d2733", "#667380"

# From the palette of Okabe and Ito, which color-blind readers can tell apart.
_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a68a6", "#8c6d46")
_ROW, _MARGIN, _HEADING, _SPAN = 36, 24, 64, 230
_LEAST_WIDTH = 600
_LONGEST_LABEL = 32
_TIES_DRAWN = 2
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


def lay_out(graph: nx.Graph) -> Scene:
    clues = [word for word, role in graph.nodes(data="role") if role == "clue"]
    results = [word for word in graph if word not in clues]
    if graph.graph["kind"] == "neighborhood":
        return _neighborhood(graph, clues[0], results)
    return _search(graph, clues, results)


def _search(graph: nx.Graph, clues: list[str], results: list[str]) -> Scene:
    """Put the clues on the left, and the results on the right in their order."""

    def mean_rank(clue: str) -> float:
        return float(np.mean([graph.nodes[word]["rank"] for word in graph[clue]] or [0]))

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
        aside = ", ".join(_evidence(clue, graph[word][clue]) for clue in sorted(graph[word]))
        aside, color = aside or "(meaning)", GRAY if place else INK
        boxes.append(_box(graph, word, edge - right / 2, y, right, color, not place, aside))
    styles = {
        (clue, word): (colors[clue], 0.9 if word == results[0] else 0.4)
        for word in reversed(results)
        for clue in graph[word]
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


def _neighborhood(graph: nx.Graph, center: str, neighbors: list[str]) -> Scene:
    """Put the word in the middle, and around it the groups that its neighbors form."""
    ties = _closest_ties(graph, neighbors)
    found = nx.community.greedy_modularity_communities(ties) if ties.size() else []
    groups = [group for group in found if len(group) > 1]
    colors = dict.fromkeys(neighbors, GRAY)
    for group, color in zip(groups, _COLORS, strict=False):
        colors |= dict.fromkeys(group, color)

    words = [center, *neighbors]
    widths = np.array([_box_width(word) for word in words])
    places = _spread(_unfolded(ties, center, words), widths)
    places -= (places[:, 0] - widths / 2).min(), places[:, 1].min()
    spanned = (places[:, 0] + widths / 2).max()
    width = max(spanned + 2 * _MARGIN, _LEAST_WIDTH)
    places += (width - spanned) / 2, _HEADING + _ROW / 2
    boxes = [
        _box(graph, word, x, y, span, colors.get(word, INK), filled=word == center)
        for word, (x, y), span in zip(words, places.tolist(), widths.tolist(), strict=True)
    ]
    styles = {(center, word): (GRAY, 0.22) for word in graph[center]}
    for a, b in ties.edges:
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


def _closest_ties(graph: nx.Graph, words: list[str]) -> nx.Graph:
    """Keep a few ties for each word, by Dice's coefficient. All of them would hide the words."""

    def closeness(a: str, b: str) -> tuple[float, bool]:
        strengths = graph.nodes[a]["strength"] + graph.nodes[b]["strength"]
        return graph[a][b]["count"] / max(strengths, 1), bool(graph[a][b]["links"])

    ties = nx.Graph()
    ties.add_nodes_from(words)
    for word in words:
        others = [(closeness(word, other), other) for other in graph[word] if other in ties]
        ties.add_edges_from((word, other) for _, other in sorted(others)[-_TIES_DRAWN:])
    return ties


def _unfolded(ties: nx.Graph, center: str, words: list[str]) -> NDArray[np.float64]:
    """Place the words so that their distances follow the lengths of the paths between them.

    This is the stress majorization of Gansner, Koren and North (2004), starting from a circle.
    """
    springs = ties.copy()
    springs.add_edges_from(((center, word) for word in ties), weight=1.7)
    lengths = nx.floyd_warshall_numpy(springs, words)
    weights = np.divide(1, lengths**2, out=np.zeros_like(lengths), where=lengths > 0)
    solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    places = np.exp(2j * np.pi * np.arange(len(words)) / len(words))  # x + iy
    for _ in range(_LAYOUT_STEPS):
        directions = np.sign(np.subtract.outer(places, places))
        places = solve @ (weights * lengths * directions).sum(axis=1)
    points = np.column_stack([places.real, places.imag])
    return np.asarray(points / np.abs(points).max() * (60, 42) * math.sqrt(len(words)))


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
    graph: nx.Graph,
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
    graph: nx.Graph, boxes: list[Box], styles: Mapping[tuple[str, str], tuple[str, float]]
) -> list[Line]:
    place = {box.word: number for number, box in enumerate(boxes)}
    heaviest = max([8, *(graph.edges[pair]["count"] for pair in styles)])
    lines = []
    for (a, b), (color, opacity) in styles.items():
        count, links = graph[a][b]["count"], graph[a][b]["links"]
        width = 1.2 + 5 * math.sqrt(count / heaviest)
        details = "; ".join(filter(None, [count and f"{a}–{b} {count:,}", links]))
        lines.append(Line(place[a], place[b], width, color, opacity, not count, details))
    return lines


def _evidence(clue: str, edge: Mapping[str, Any]) -> str:
    parts = [f"{edge['count']:,}"] * bool(edge["count"]) + ["(link)"] * bool(edge["links"])
    return " ".join([clue, *parts])


def _legend(graph: nx.Graph, opening: str) -> str:
    dashed = any(not count for *_, count in graph.edges(data="count"))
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
