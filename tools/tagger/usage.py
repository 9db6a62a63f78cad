"""How each word is used in the corpora: how often, in which case, and beside which words."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.text.scanner import SPACED, scan
from lexnet.text.vocabulary import flags, matching, normal_forms
from tools.tagger.teacher import CORPORA, read_documents

NEIGHBORS = """
    the a an of to in and , . is was be been have had his their very more most not can they he it
    by with that for many than 's ) who are
""".split()  # noqa: SIM905
"""Words whose company shows a part of speech."""

_DOCUMENTS_A_BATCH = 5000


def count_usage(corpora: Path, kinds: NDArray[np.uint8]) -> pa.Table:
    """Return a row for each form with a letter, commonest first.

    The columns are `count`; `inside`, the count after a word in lower case; `lower`, how many of
    those were in lower case themselves; and the counts before and after each of `NEIGHBORS`.
    """
    batches = (_count(batch, kinds) for batch in _batches(corpora))
    counts = pa.concat_tables(batches)
    totals = counts.group_by("form").aggregate([(name, "sum") for name in counts.column_names[1:]])
    totals = totals.rename_columns([name.removesuffix("_sum") for name in totals.column_names])
    words = totals.filter(matching(totals["form"], r"^[^<&]*\pL"))
    return words.sort_by([("count", "descending"), ("form", "ascending")])


def _batches(corpora: Path) -> Iterator[list[str]]:
    for name in CORPORA:
        documents = read_documents(corpora / f"{name}.jsonl.zst")
        while batch := list(islice(documents, _DOCUMENTS_A_BATCH)):
            yield batch


def _count(documents: list[str], kinds: NDArray[np.uint8]) -> pa.Table:
    found = scan(pa.array(documents), kinds)
    ids, size = found.ids, len(found.spellings)
    forms = normal_forms(found.spellings)
    lower = flags(pc.utf8_is_lower(found.spellings))
    inside = np.bincount(ids[1:][lower[ids[:-1]] & (found.gaps[1:] <= SPACED)], minlength=size)
    columns = {"count": np.bincount(ids, minlength=size), "inside": inside, "lower": inside * lower}
    width = len(NEIGHBORS) + 1
    neighbors = pc.index_in(forms, pa.array(NEIGHBORS)).fill_null(width - 1).to_numpy()[ids]
    for side, shift in {"after": 1, "before": -1}.items():
        pairs = np.bincount(np.roll(neighbors, shift) * size + ids, minlength=width * size)
        names = [f"{side} {word}" for word in NEIGHBORS]
        columns |= dict(zip(names, pairs.reshape(width, size)[:-1], strict=True))
    return pa.table({"form": forms} | {name: row.astype(np.int32) for name, row in columns.items()})
