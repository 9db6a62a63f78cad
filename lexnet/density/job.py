"""`lexnet density`: measure the whole lexicon, keep the space, and write it onto the graph."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet import hal
from lexnet.density.building import build_models
from lexnet.density.catalog import ADDED_TEXT_ONLY
from lexnet.density.counters import ContextCounter, TextCounter, open_counter
from lexnet.density.files import SpaceFiles
from lexnet.density.model import HalModel
from lexnet.density.plan import Plan
from lexnet.density.profiles import Profiles, profile_columns, profile_words
from lexnet.density.space import DENSITIES
from lexnet.density.stored import DECIMALS
from lexnet.density.vocabulary import positions
from lexnet.folder import parquet
from lexnet.folder.draft import Draft
from lexnet.folder.spaces import MEASURES, Measures, near_edges, with_schema
from lexnet.graph.changing import change, write_measures
from lexnet.graph.workspace import Workspace
from lexnet.hal.measures import Neighborhoods
from lexnet.hal.neutral import fit_curves
from lexnet.memory import release_unused
from lexnet.results import Table
from lexnet.workers import Workers


class DensitySummary(NamedTuple):
    space: str
    words: int
    dimensions: int
    threshold: float
    mean_ncount: float
    without_neighbors: int
    high_arc: str


class DensityRun(NamedTuple):
    model: HalModel
    found: Neighborhoods
    measures: Measures
    profiles: Profiles


def run_density(workspace: Workspace, plan: Plan, workers: Workers) -> Table[DensitySummary]:
    """Carry out a plan. Where the graph has no folder, only its nodes and edges keep the result."""
    list(workers.map_shared(max, 0, ()))  # A cluster that does not answer is reported at once.
    if workspace.record() is None:
        run = _measure(workspace, plan, workers)
        write_measures(workspace, plan.name, run.measures)
        return _summary(run, [])
    with change(workspace, create=False) as draft:
        run = _measure(workspace, _sparing_shipped(plan, draft), workers)
        _store(run, draft, workers)
        is_partial = plan.origin == "text" and draft.manifest.has_shipped_counts
        summary = _summary(run, [ADDED_TEXT_ONLY] * is_partial)
        del run  # Loading the graph needs the memory of its vectors.
    return summary


def measures_table(
    names: pa.Array, frequencies: pa.Array, densities: dict[str, NDArray[np.float64]]
) -> dict[str, pa.Array]:
    """Return the first columns of `MEASURES`, with null for NaN."""
    return {"name": names, "frequency": frequencies} | {
        name: pa.array(densities[name].round(DECIMALS), from_pandas=True) for name in DENSITIES
    }


def _sparing_shipped(plan: Plan, draft: Draft) -> Plan:
    """Rename a plan that would replace a space without vectors, which cannot be made again."""
    old = draft.manifest.spaces.get(plan.name)
    if old and draft.manifest.has_shipped_counts and plan.name == plan.preset:
        has_vectors = SpaceFiles(draft.folder.addition(old)).has_vectors
        return plan if has_vectors else replace(plan, name=f"{plan.name}-added")
    return plan


def _measure(workspace: Workspace, plan: Plan, workers: Workers) -> DensityRun:
    counter = open_counter(workspace, plan.origin, workers)
    text = counter if isinstance(counter, TextCounter) else None
    # First, so that the passages' counts and the vectors are never in memory together.
    profiles = profile_words(workspace, text, plan.settings.unit, workers)
    return measure_corpus(counter, profiles, plan, workers)


def measure_corpus(
    counter: ContextCounter, profiles: Profiles, plan: Plan, workers: Workers
) -> DensityRun:
    """Build the model, and compare every word of its lexicon with every other."""
    release_unused()
    (model,) = build_models(counter, [plan], workers)
    release_unused()
    vocabulary, lexicon = model.vocabulary, model.lexicon
    words = vocabulary.words(lexicon)
    nodes = positions(words, profiles.nodes["name"]) >= 0
    subset = None if nodes.all() else nodes
    found = hal.measure_lexicon(
        model.vectors, plan.settings, model.record.threshold, subset, workers
    )
    release_unused()
    peers = vocabulary.frequencies()[lexicon], found.bsd, vocabulary.are_names()[lexicon]
    curves = fit_curves(*peers)
    model = replace(model, curves=curves, record=replace(model.record, passages=profiles.record))

    densities = vars(found) | {"neutral_density": curves.score(*peers)}
    values = measures_table(words, vocabulary.table["frequency"].take(lexicon), densities)
    measures = Measures(
        "form" if plan.settings.unit == "forms" else "word",
        model.record.description,
        pa.table(values | profile_columns(words, profiles)),
        near_edges(words, nodes, *found.nearest_in_subset),
        model.record.corpus.tokens,
    )
    return DensityRun(model, found, measures, profiles)


def _store(run: DensityRun, draft: Draft, workers: Workers) -> None:
    record, manifest = run.model.record, draft.manifest
    from_text = record.origin == "text"
    with draft.add("spaces", record.name, shards=manifest.text_shards if from_text else None) as to:
        files = SpaceFiles(to)
        with workers.meanwhile(partial(_others, run)) as others:
            files.write_record(record)
            files.write_model(run.model, run.found.nearest)
            if from_text and run.profiles.passages:
                files.write_passages(run.profiles.passages)
            run.measures.write(to)
            files.write_others(others())
    draft.update(active_space=record.name)


def _others(run: DensityRun) -> bytes:
    """Return the encoded `MEASURES` of the words outside the lexicon."""
    words = run.profiles.words
    if run.model.record.origin == "graph":
        words = run.model.vocabulary.names_and_frequencies()
        counted = {name: words[name] for name in ("name", "frequency")}
        words = pa.table(counted | profile_columns(words["name"], run.profiles))
    words = words.filter(pc.invert(pc.is_in(words["name"], run.measures.values["name"])))
    return parquet.encode(with_schema(words, MEASURES))


def _summary(run: DensityRun, remarks: list[str]) -> Table[DensitySummary]:
    record, ncount = run.model.record, run.found.ncount[~np.isnan(run.found.ncount)]
    notes = [record.description, *remarks]
    if unmeasured := len(run.found.ncount) - len(ncount):
        notes.append(f"Words with no vector, and so with no measures: {unmeasured:,}.")
    if not ncount.any():
        notes.append(
            "No two words are closer than the threshold, so every NCount is 0. "
            "Try --threshold closest, or read BSD, which needs no threshold."
        )
    summary = DensitySummary(
        record.name,
        len(ncount),
        int(run.model.vectors.shape[1]),
        round(record.threshold, DECIMALS),
        round(float(ncount.mean()), 2),
        int((ncount == 0).sum()),
        record.high_arc,
    )
    return Table.of(DensitySummary, [summary], notes)
