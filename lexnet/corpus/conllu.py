"""CoNLL-U, with its own tags and lemmas. `# newdoc` starts a document."""

from collections.abc import Iterator

from lexnet.corpus import tagsets
from lexnet.corpus.model import Tagged
from lexnet.corpus.source import Source
from lexnet.corpus.tagged import Batcher

_FIELDS = 10
_UNIVERSAL_TAG, _OWN_TAG = 3, 4
_SAMPLE_LINES = 1000


def read(source: Source) -> Iterator[Tagged]:
    """Yield the syntactic words: "de le" for "du", and none of the empty nodes."""
    column, tags = _tag_column(source)
    batcher = Batcher(tagsets.translator(tags))
    for number, line in enumerate(source.lines(), 1):
        cells = line.split("\t")
        if cells[0].isdigit() and len(cells) >= _FIELDS:
            if cells[0] == "1":
                yield from batcher.end_sentence()
            if batcher.add(cells[1], None if cells[2] in ("_", "") else cells[2], cells[column]):
                yield from batcher.end_sentence()
        elif line.startswith("# newdoc"):
            yield from batcher.end_document()
        elif not line.strip():
            yield from batcher.end_sentence()
        elif not line.startswith("#") and not (len(cells) >= _FIELDS and line[0].isdigit()):
            raise source.error(
                f"CoNLL-U needs an id and {_FIELDS - 1} more tab-separated fields.", number
            )
    yield from batcher.finish()


def _tag_column(source: Source) -> tuple[int, list[str]]:
    rows = [line.split("\t") for line in source.head_lines(_SAMPLE_LINES)]
    words = [cells for cells in rows if cells[0].isdigit() and len(cells) >= _FIELDS]
    for column in (_UNIVERSAL_TAG, _OWN_TAG):
        tags = [cells[column] for cells in words]
        if not tags or tagsets.coverage(tags) > 0.5:
            return column, tags
    raise source.error("it has no part-of-speech tags that lexnet knows. Ingest its plain text.")
