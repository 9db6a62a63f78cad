from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexnet.folder import pairs
from lexnet.folder.counts import PAIRS
from lexnet.folder.mapped import NamedRows

NAMES = "abcd"
rows = st.integers(0, len(NAMES) - 1)
typed = st.sampled_from([*NAMES, "unknown"])


@given(st.sets(st.tuples(rows, rows, st.integers(1, 4))), st.sets(st.tuples(typed, typed)))
def test_all_records_of_a_pair_are_found_across_parts(stored, asked):
    table = pa.Table.from_pylist(
        [dict(zip(PAIRS.names, it, strict=True)) for it in sorted(stored)], PAIRS
    )
    ends = {"source": [it[0] for it in asked], "target": [it[1] for it in asked]}
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(pairs, "BATCH_ROWS", 3)
        NamedRows.write(pa.table({"name": [*NAMES]}), Path(folder, "names"))
        pairs.Pairs.write([table], PAIRS, Path(folder, "pairs"))
        names = NamedRows(Path(folder, "names"))
        held = pairs.Pairs(Path(folder, "pairs"), names, names)
        found = held.between(pa.table(ends, pa.schema(dict.fromkeys(ends, pa.string()))))
    expected = [it for it in sorted(stored) if (NAMES[it[0]], NAMES[it[1]]) in asked]
    assert sorted(tuple(row.values()) for row in found.to_pylist()) == expected
