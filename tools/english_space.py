"""Makes the built-in network's space, which has measures and no vectors.

`build_english.py` calls `write_space`. It takes about four minutes.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexnet import hal, lexicon
from lexnet.compiled import kernel
from lexnet.density.counters import TextCounter
from lexnet.density.files import SpaceFiles
from lexnet.density.job import DensityRun, measure_corpus, measures_table
from lexnet.density.model import HalModel
from lexnet.density.phrases import count_phrases
from lexnet.density.plan import Plan
from lexnet.density.profiles import edge_profiles, profile_columns, text_profiles
from lexnet.density.record import SpaceRecord
from lexnet.density.vocabulary import positions
from lexnet.folder import parquet
from lexnet.folder.folder import Folder
from lexnet.folder.spaces import MEASURES, Measures, with_schema
from lexnet.folder.totals import Totals
from lexnet.hal.kernels.distances import Points
from lexnet.hal.measures import Nearest, Neighborhoods
from lexnet.hal.neutral import fit_curves
from lexnet.hal.settings import PRESETS
from lexnet.workers import Workers

PRESET = "similarity"
CORPUS = (
    "articles of English Wikipedia of 2018, Simple English Wikipedia of 2017, "
    "and Wikipedia for Schools of 2007"
)


LEAST_FREQUENCY = 5
"""Words outside the lexicon are measured against it if they occur this often."""

RARE_NEAREST = 5
"""How many nearest words are kept for them."""

_DECIMALS = {"neutral_density": 3, "semantic_diversity": 3, "topic_spread": 3, "name_share": 3}
_OTHER_DECIMALS = 4


class EnglishSpace(NamedTuple):
    record: SpaceRecord
    measures: Measures
    others: pa.Table
    nearest: pa.Table
    """The rows of `nearest.parquet`."""


def write_space(whole: Folder, shipped: Totals, target: Path) -> None:
    """Measure the text of `whole`. Degree, clustering and `NEAR` follow the `shipped` graph."""
    write(measure(whole, shipped), target)


def measure(whole: Folder, shipped: Totals) -> EnglishSpace:
    workers = Workers()
    text = TextCounter(whole, whole.read(), workers)
    nodes = edge_profiles(shipped.words(["name"])["name"], shipped.edges(), workers)
    profiles = text_profiles(text, "forms", lambda: nodes)
    plan = Plan(PRESET, PRESET, "text", PRESETS[PRESET], CORPUS)
    run = measure_corpus(text, profiles, plan, workers)
    rare, nearest = _rare_words(run)

    # These have frequencies and diversities only: hyphenated words, and WordNet's rarer words.
    listed, words = lexicon.wordnet_spellings(), profiles.words
    is_listed = pc.is_in(words["name"], pa.array(sorted(listed))).to_numpy()
    is_kept = is_listed | (words["frequency"].to_numpy() >= LEAST_FREQUENCY)
    for measured in (run.measures.values, rare):
        is_kept &= ~pc.is_in(words["name"], measured["name"]).to_numpy()
    words = words.filter(is_kept).sort_by("name")
    counted = {name: words[name] for name in ("name", "frequency")}
    unmeasured = pa.table(counted | profile_columns(words["name"], profiles))

    assert profiles.passages
    assert profiles.record
    wanted = sorted(word for word in listed if " " in word)
    phrases = count_phrases(text, wanted, "forms", profiles.passages, profiles.record.length)
    phrases = phrases.filter(pc.field("frequency") >= LEAST_FREQUENCY)

    others = pa.concat_tables(with_schema(each, MEASURES) for each in (rare, unmeasured, phrases))
    record = replace(run.model.record, measured_outside=len(rare))
    record = replace(record, corpus=replace(record.corpus, network="lexnet-english", generation=1))
    are_nodes = positions(run.measures.values["name"], nodes["name"]) >= 0
    rarer = Nearest(nearest.rows[:, :RARE_NEAREST], nearest.distances[:, :RARE_NEAREST].round(3))
    lists = _packed(_with_nodes(run.found, are_nodes), are_nodes), _packed(rarer, False)
    return EnglishSpace(record, run.measures, others, pa.concat_tables(lists))


def write(space: EnglishSpace, target: Path) -> None:
    SpaceFiles(target).write_record(space.record)
    space.measures.write(target)
    (target / "near.parquet").unlink()
    _write_rounded(space.measures.values, target / "measures.parquet")
    # These two are for the Words, which get only the lexicon's measures.
    _write_rounded(
        space.others.drop_columns(["name_share", "clustering"]), target / "others.parquet"
    )
    pq.write_table(
        space.nearest,
        target / "nearest.parquet",
        compression="zstd",
        compression_level=19,
        use_dictionary=["steps.list.element"],
        column_encoding={"rows.list.element": "BYTE_STREAM_SPLIT"},
        write_page_checksum=True,
    )


def _with_nodes(found: Neighborhoods, are_nodes: NDArray[np.bool_]) -> Nearest:
    """Follow each node's nearest words with those of its nearest nodes that are farther."""
    own, (rows, distances) = found.nearest, found.nearest_in_subset
    is_new = are_nodes[:, None] & (rows[:, :, None] != own.rows[:, None]).all(axis=2)
    more = np.where(is_new, rows, -1), distances
    rows, distances = (np.hstack(both) for both in zip(own, more, strict=True))
    order = np.argsort(rows < 0, axis=1, kind="stable")
    return Nearest(np.take_along_axis(rows, order, 1), np.take_along_axis(distances, order, 1))


def _packed(nearest: Nearest, are_nodes: NDArray[np.bool_] | bool) -> pa.Table:
    rows, is_filled = nearest.rows, nearest.rows >= 0
    steps = np.diff(nearest.distances.round(_OTHER_DECIMALS), prepend=0).round(_OTHER_DECIMALS)
    ends = np.append(0, is_filled.sum(axis=1).cumsum()).astype(np.int32)
    lists = (pa.ListArray.from_arrays(ends, each[is_filled]) for each in (rows, steps + 0.0))
    return pa.table([np.full(len(rows), are_nodes), *lists], ["is_node", "rows", "steps"])


def _rare_words(run: DensityRun) -> tuple[pa.Table, Nearest]:
    """Measure the commoner words outside the lexicon, as `norms` would on demand."""
    model, vocabulary = run.model, run.model.vocabulary
    frequencies, are_names = vocabulary.frequencies(), vocabulary.are_names()
    ranks = np.arange(len(model.lexicon), np.count_nonzero(frequencies >= LEAST_FREQUENCY))
    ncount, arc, nearest = _compare_with_lexicon(model, ranks)
    bsd = nearest.distances.mean(axis=1)
    # The lexicon's curves stop above these frequencies, so these words get curves of their own.
    peers = frequencies[ranks], bsd, are_names[ranks]
    densities = {"ncount": ncount, "arc": arc, "bsd": bsd}
    densities["neutral_density"] = fit_curves(*peers).score(*peers)
    names = vocabulary.words(ranks)
    columns = measures_table(names, pa.array(frequencies[ranks]), densities)
    return pa.table(columns | profile_columns(names, run.profiles)), nearest


def _compare_with_lexicon(
    model: HalModel, ranks: NDArray[np.int64]
) -> tuple[NDArray[np.float64], NDArray[np.float64], Nearest]:
    """A rare word has few context words, so going by columns is ten times faster than the scan."""
    settings, threshold = model.record.settings, model.record.threshold
    vectors = model.vectors_of(ranks)
    words, lexicon = (hal.as_points(each, settings.metric) for each in (vectors, model.vectors))
    columns = hal.as_points(model.vectors.T.tocsr(), settings.metric)
    ncount, totals, rows, distances = _by_columns(
        words, lexicon, columns, threshold, settings.nearest
    )
    ncount[~words.usable] = distances[~words.usable] = np.nan
    arc = np.where(ncount > 0, totals / np.maximum(ncount, 1), distances[:, 0])

    some = slice(None, None, len(ranks) // 64)
    no_rows = np.full(len(ranks), -1)[some]
    scanned = hal.measure_words(model.vectors, vectors[some], no_rows, settings, threshold)
    np.testing.assert_array_equal(ncount[some], scanned.ncount)
    np.testing.assert_allclose(arc[some], scanned.arc, 1e-5)
    np.testing.assert_allclose(distances[some], scanned.nearest.distances, 1e-6)
    return ncount, arc, Nearest(rows, distances)


@kernel
def _by_columns(
    words: Points, lexicon: Points, columns: Points, threshold: float, k: int
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.int32], NDArray[np.float64]]:
    """Return each word's NCount, its neighbors' summed distance, and its `k` nearest rows."""
    count = len(words.base)
    ncount, totals = np.zeros(count), np.zeros(count)
    rows, distances = np.full((count, k), -1, np.int32), np.full((count, k), np.inf)
    gaps = np.empty(len(lexicon.base))
    for a in range(count):
        gaps[:] = 0
        for cell in range(words.ends[a], words.ends[a + 1]):
            column, value = words.columns[cell], np.float64(words.values[cell])
            for at in range(np.uint64(columns.ends[column]), np.uint64(columns.ends[column + 1])):
                gaps[np.uint32(columns.columns[at])] += value * columns.values[at]
        base, centering, scale = words.base[a], words.centering[a], 2 * words.scale[a]
        for b in range(len(gaps)):
            whole = base + lexicon.base[b] + centering * lexicon.centering[b]
            gaps[b] = whole - gaps[b] * scale * lexicon.scale[b]
        limit = np.inf
        for b, gap in enumerate(gaps):
            if gap < limit:
                if gap < threshold:
                    ncount[a] += 1
                    totals[a] += gap
                place = k - 1
                if gap < distances[a, place]:
                    while place and gap < distances[a, place - 1]:
                        rows[a, place] = rows[a, place - 1]
                        distances[a, place] = distances[a, place - 1]
                        place -= 1
                    rows[a, place], distances[a, place] = b, gap
                limit = max(threshold, distances[a, k - 1])
    return ncount, totals, rows, distances


def _write_rounded(table: pa.Table, path: Path) -> None:
    """Rounded numbers repeat, and so take a third of the space."""
    columns = {
        name: pc.round(column, _DECIMALS.get(name.removeprefix("lemma_"), _OTHER_DECIMALS))
        if column.type == pa.float64()
        else column
        for name, column in zip(table.column_names, table.columns, strict=True)
    }
    columns["lemma"] = pc.if_else(pc.equal(table["lemma"], table["name"]), "", table["lemma"])
    repeating = [name for name in columns if name not in ("name", "lemma")]
    parquet.write_small(pa.table(columns), path, repeating)
