"""Writes GraphML, a batch of lines at a time."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from lexnet.export.tables import Tables
from lexnet.graph.text_files import write_rows

_TYPES = {pa.int64(): "long", pa.float64(): "double"}
_ENTITIES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
    **{space: f"&#{ord(space)};" for space in "\t\n\r"},
    # XML cannot hold the other control characters, so their pictures stand in for them.
    **{chr(code): chr(0x2400 + code) for code in range(32) if chr(code) not in "\t\n\r"},
    **dict.fromkeys("\ufffe\uffff", "\ufffd"),
}


def write_graphml(tables: Tables, path: Path) -> int:
    """Write the file, and return the number of edges.

    `label` and `weight` repeat the name and the count under the names that Gephi looks for.
    """
    labels = _escaped(tables.words["name"].combine_chunks())
    words = tables.words.set_column(0, "label", labels)
    keys = [("node", field.name, _TYPES.get(field.type, "string")) for field in words.schema]
    keys += [("edge", "count", "long"), ("edge", "weight", "double")]
    sources, targets = _joined('<edge source="', labels, '"'), _joined(' target="', labels, '">')

    def edge_lines(edges: pa.RecordBatch) -> pa.Buffer:
        counts = edges["count"].dictionary_encode()  # Few are distinct, so each is spelled once.
        values = (_data(name, counts.dictionary) for name in ("count", "weight"))
        tails = _joined(*values, "</edge>\n").take(counts.indices)
        return _text(sources.take(edges["source"]), targets.take(edges["target"]), tails)

    with path.open("wb") as file:
        file.write(_opening(keys).encode())
        write_rows(file, [words], _node_lines)
        edges = write_rows(file, tables.edges, edge_lines)
        file.write(b"</graph>\n</graphml>\n")
    return edges


def _opening(keys: list[tuple[str, str, str]]) -> str:
    return "".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>\n',
            '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n',
            *(
                f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n'
                for owner, name, kind in keys
            ),
            '<graph id="lexnet" edgedefault="undirected">\n',
        ]
    )


def _node_lines(words: pa.RecordBatch) -> pa.Buffer:
    held = (name for name in words.column_names if words[name].null_count < len(words))
    values = (_data(name, words[name]) for name in held)
    return _text('<node id="', words["label"], '">', *values, "</node>\n")


def _escaped(names: pa.Array) -> pa.Array:
    entities = str.maketrans(_ENTITIES)
    is_special = pc.match_substring_regex(names, f"[{''.join(_ENTITIES)}]")
    escaped = [name.translate(entities) for name in names.filter(is_special).to_pylist()]
    return pc.replace_with_mask(names, is_special, pa.array(escaped, pa.string()))


def _data(key: str, values: pa.Array) -> pa.Array:
    """Make each value an element. A missing one makes none."""
    return _joined(f'<data key="{key}">', values.cast(pa.string()), "</data>").fill_null("")


def _joined(*pieces: str | pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*pieces, "")


def _text(*pieces: str | pa.Array) -> pa.Buffer:
    """Join each row's pieces, and then all rows."""
    lines = _joined(*pieces)
    return pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")[0].as_buffer()
