"""Writes large tables as text, on several cores."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import BinaryIO

import pyarrow as pa
import pyarrow.csv

_BATCH_ROWS = 1 << 15
_BATCHES_AT_ONCE = 32


def write_rows(
    file: BinaryIO, tables: Iterable[pa.Table], as_text: Callable[[pa.RecordBatch], pa.Buffer]
) -> int:
    """Write the text of each batch of rows, in order. Return the number of rows."""
    batches = (it for table in tables for it in table.to_batches(_BATCH_ROWS) if len(it))
    rows = 0
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        while some := list(islice(batches, _BATCHES_AT_ONCE)):
            file.writelines(pool.map(as_text, some))
            rows += sum(map(len, some))
    return rows


def as_csv(rows: pa.RecordBatch, delimiter: str = ",") -> pa.Buffer:
    """Return the lines of some rows, with no header."""
    text = pa.BufferOutputStream()
    options = pyarrow.csv.WriteOptions(include_header=False, delimiter=delimiter)
    pyarrow.csv.write_csv(rows, text, options)
    return text.getvalue()
