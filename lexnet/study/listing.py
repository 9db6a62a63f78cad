"""`lexnet norms`: the measures of each word of a list or a table."""

from collections.abc import Iterable, Sequence
from typing import Any

from lexnet.density.space import Status
from lexnet.errors import InputError
from lexnet.results import Record
from lexnet.study.measures import MEASURES, chosen_columns
from lexnet.study.methods import of_norms
from lexnet.study.norms import Norm, Norms, NormSource
from lexnet.study.report import Report
from lexnet.study.stimuli import Stimuli, free_names, listed, read_stimuli
from lexnet.tables import TableSource, is_table

DEFAULT_NEAREST = 5


def list_norms(
    source: NormSource,
    words: Sequence[Any],
    file: TableSource | None,
    column: str | None,
    encoding: str | None,
    columns: str | Iterable[str] | None,
    nearest: int | None,
) -> Report[Any]:
    """Measure `words`, or the rows of a table that is given among them or as `file`."""
    if bool(words) == (file is not None):
        raise InputError("Give either words or --file.")
    names = chosen_columns(None if columns is None else listed(columns))
    if nearest is not None and "nearest" not in names:
        raise InputError("--nearest applies only if nearest is among --columns.")
    count = DEFAULT_NEAREST * ("nearest" in names) if nearest is None else nearest
    if len(words) == 1 and is_table(words[0]) and not _is_series(words[0]):
        file = words[0]
    if file is not None:
        return _table_norms(
            read_stimuli(file, column, encoding, source.file_language), source, names, count
        )
    if column or encoding:
        raise InputError("--column and --encoding apply only to --file.")
    norms = Norms(source, _texts(words), count, names)
    rows = zip(*(norms[name] for name in names), strict=True)
    made = map(
        Norm._make if columns is None else lambda row: dict(zip(names, row, strict=True)), rows
    )
    methods = of_norms(norms, names)
    notes = methods.paragraph, *remarks(norms, names)
    return Report(tuple(names), tuple(made), notes, {"methods": methods.table()})


def joined(
    records: Iterable[Record], norms: Norms, names: Iterable[str], stimuli: Stimuli
) -> list[Record]:
    """Return the user's rows, each followed by its word's norms."""
    added = added_columns(stimuli, names)
    values = zip(*(norms[name] for name in added), strict=True) if added else None
    return [
        record | dict(zip(added.values(), next(values), strict=True)) if values else record
        for record in records
    ]


def added_columns(stimuli: Stimuli, names: Iterable[str]) -> dict[str, str]:
    """Return the heading for each measure. A table that has a `word` needs no second."""
    has_word = stimuli.table.find("word") == stimuli.column
    return free_names((n for n in names if n != "word" or not has_word), stimuli.table.columns)


def remarks(norms: Norms, names: Sequence[str]) -> list[str]:
    """Return what a reader must know about these columns, beyond their definitions."""
    source, notes = norms.source, list[str]()
    if any(MEASURES[name].source in ("corpus", "space") for name in names):
        notes += source.space.notes
        statuses = set(norms["status"])
        if statuses - {Status.LEXICON}:
            notes.append(f"Words: {norms.statuses()}.")
        if source.space.about.unit == "lemmas" and statuses & {Status.UNKNOWN, Status.NOT_IN_GRAPH}:
            notes.append("This space holds lemmas: ask for mouse, not mice.")
        if "semantic_diversity" in names and source.space.predates_diversity:
            notes.append("This space has no diversity or graph measures. Run `lexnet density`.")
    elif source.space_name:
        raise InputError("--space applies only to measures that come from the corpus.")
    if "general_zipf" in names and not source.language:
        notes.append("The network's language is not known. For general_zipf, give --language.")
    return notes


def _table_norms(
    stimuli: Stimuli, source: NormSource, names: list[str], nearest: int
) -> Report[Record]:
    norms, added = Norms(source, stimuli.words, nearest, names), added_columns(stimuli, names)
    rows, methods = joined(stimuli.records(), norms, names, stimuli), of_norms(norms, names)
    notes = [methods.paragraph, *remarks(norms, names)]
    if renamed := [heading for name, heading in added.items() if heading != name]:
        notes.append(f"Your columns keep their names, so these are lexnet's: {', '.join(renamed)}.")
    columns = (*stimuli.table.columns, *added.values())
    return Report(columns, tuple(rows), tuple(notes), {"methods": methods.table()}, stimuli.paths)


def _is_series(table: object) -> bool:
    return getattr(table, "ndim", None) == 1


def _texts(words: Iterable[Any]) -> list[str]:
    """Flatten the words. A missing value of pandas stands for an empty cell."""
    if any(is_table(each) and not _is_series(each) for each in words):
        raise InputError("Give either words or one table.")
    flat = listed(*(each.fillna("") if hasattr(each, "fillna") else each for each in words))
    for word in flat:
        if not isinstance(word, str):
            raise InputError(f"A word must be text, not {word!r}.")
    return flat
