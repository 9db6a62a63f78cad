"""From a corpus and settings to vectors and a threshold, in memory."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

import lexnet
from lexnet import hal
from lexnet.density.counters import ContextCounter, open_counter
from lexnet.density.model import HalModel
from lexnet.density.packed import PackedBlock, PackedVectors
from lexnet.density.plan import Plan
from lexnet.density.record import SpaceRecord
from lexnet.density.space import Space
from lexnet.density.stored import TableMeasures
from lexnet.density.vocabulary import Ranks, Vocabulary
from lexnet.errors import InputError
from lexnet.graph.workspace import Workspace
from lexnet.hal.settings import Settings
from lexnet.memory import release_unused
from lexnet.progress import log, progress
from lexnet.workers import Workers


def trial_spaces(
    workspace: Workspace, plans: Iterable[Plan], workers: Workers | None = None
) -> Iterator[Space]:
    """Yield a space for each plan. None is stored, and each measures only the words asked of it.

    Plans with the same lexicon and window share one count, so they come out together. Tell them
    apart by `space.record`, and let go of one before taking the next: it holds its vectors.
    """
    workers = workers or Workers()
    plans = list(plans)
    for origin in dict.fromkeys(plan.origin for plan in plans):
        counter = open_counter(workspace, origin, workers)
        alike = [plan for plan in plans if plan.origin == origin]
        yield from map(trial_space, build_models(counter, alike, workers))


def trial_space(model: HalModel) -> Space:
    """Return a space that has no stored densities."""
    words = model.vocabulary.names_and_frequencies()
    stored = TableMeasures(pa.concat_tables([words.take(model.lexicon), words]), len(model.lexicon))
    return Space(model.record, stored, lambda: model, can_count=True)


def build_models(
    counter: ContextCounter, plans: list[Plan], workers: Workers
) -> Iterator[HalModel]:
    """Yield a model for each plan, counting once for all that can share their counts."""
    groups = defaultdict(list)
    for plan in plans:
        each = plan.settings
        groups[each.unit, each.lexicon or each.lexicon_size, each.window].append(plan)
    units = dict.fromkeys(plan.settings.unit for plan in plans)
    vocabularies = {unit: counter.vocabulary(unit) for unit in units}
    for (unit, _, _), group in groups.items():
        yield from _from_one_count(counter, vocabularies[unit], group, workers)


def _from_one_count(
    counter: ContextCounter, vocabulary: Vocabulary, plans: list[Plan], workers: Workers
) -> Iterator[HalModel]:
    lexicon = _lexicon(vocabulary, plans[0].settings)
    candidates = [_candidates(vocabulary, lexicon, plan.settings) for plan in plans]
    counted = np.unique(np.concatenate(candidates))
    found = counter.count(
        vocabulary.words(lexicon),
        vocabulary.words(counted),
        plans[0].settings,
        note_pairs=any(_samples_co_occurring(plan.settings) for plan in plans),
    )
    for number, (plan, wanted) in enumerate(zip(plans, candidates, strict=True), 1):
        settings = plan.settings
        with progress("Making vectors"):
            counts = vocabulary.counts(found.blocks, lexicon, counted, settings)
            columns = np.searchsorted(counted, wanted)
            if settings.context_by == "variance" and not settings.context:
                columns = hal.most_variable(counts, settings, columns)
            local, context = workers.local, counted[columns]
            blocks = list(local.map_shared(_packed, (counts, columns), found.blocks))
            if number == len(plans):
                found.blocks.clear()
                release_unused()
            counts = vocabulary.counts(blocks, lexicon, context, settings)
            vectors = PackedVectors(blocks, counts, settings, local)
            _check_vectors(vectors.tocsr())
        with progress("Finding the threshold"):
            pairs = found.co_occurring if _samples_co_occurring(settings) else None
            threshold = hal.find_threshold(vectors.tocsr(), settings, pairs, workers)
        record = SpaceRecord(
            plan.name,
            plan.preset,
            plan.origin,
            settings,
            corpus=replace(counter.corpus(vocabulary), title=plan.corpus_name),
            lexicon_size=len(lexicon),
            context_size=len(columns),
            threshold=threshold.distance,
            sampled_pairs=threshold.pairs,
            version=lexnet.__version__,
        )
        yield HalModel(record, vocabulary, lexicon, context, vectors, lambda: counter, workers)
        del vectors


def _packed(shared: tuple[hal.ContextCounts, Ranks], block: csr_array) -> PackedBlock:
    counts, columns = shared
    return PackedBlock.of(counts.narrowed(block, columns))


def _check_vectors(vectors: csr_array) -> None:
    if np.count_nonzero(np.diff(vectors.indptr)) < 2:
        raise InputError(
            "Fewer than two words of the lexicon have a vector that is not all zeros, so there "
            "are no distances. The corpus, the lexicon or the context is too small."
        )


def _samples_co_occurring(settings: Settings) -> bool:
    return settings.pairs == "co-occurring" and isinstance(settings.threshold, str)


def _lexicon(vocabulary: Vocabulary, settings: Settings) -> Ranks:
    if settings.lexicon:
        lexicon = _listed(vocabulary, settings.lexicon, "lexicon")
    else:
        lexicon = np.arange(min(settings.lexicon_size, len(vocabulary)))
    if len(lexicon) < 2:
        raise InputError("A space needs at least two words that occur in the corpus.")
    return lexicon


def _candidates(vocabulary: Vocabulary, lexicon: Ranks, settings: Settings) -> Ranks:
    """Return the words whose columns must be counted. Variance is known only afterward."""
    if settings.context:
        return _listed(vocabulary, settings.context, "context")
    return lexicon if settings.context_by == "variance" else lexicon[: settings.context_size]


def _listed(vocabulary: Vocabulary, words: tuple[str, ...], role: str) -> Ranks:
    ranks = vocabulary.ranks(words)
    absent = [word for word, rank in zip(words, ranks, strict=True) if rank < 0]
    if len(absent) == len(words):
        raise InputError(f"No word of the given {role} occurs in the corpus.")
    if absent:
        log.warning(
            "Left out of the %s, as not in the corpus: %s (%s in all).",
            role,
            ", ".join(absent[:5]),
            f"{len(absent):,}",
        )
    return np.sort(ranks[ranks >= 0])
