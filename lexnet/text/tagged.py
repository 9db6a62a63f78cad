"""Makes `Tokens` of words that someone else has split, tagged and lemmatized."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexnet.text.vocabulary import flags, has_letter, matching, normal_forms, overlong
from lexnet.tokens import VOCABULARY, Tag, Tokens


def join_forms(table: pa.Table) -> tuple[list[str], Tokens]:
    """Do the work of `lexnet.text.from_tagged`."""
    if not len(table):
        return [], no_tokens(0)
    forms = table["form"].combine_chunks().cast(pa.string())
    opens = _changes(table["document"].to_numpy())
    firsts, document = np.flatnonzero(opens), np.cumsum(opens) - 1
    by_document = pa.ListArray.from_arrays(np.append(firsts, len(forms)).astype(np.int32), forms)
    sizes = pc.binary_length(forms).to_numpy()
    starts = np.cumsum(sizes + 1) - sizes - 1
    starts -= starts[firsts][document]
    located = table.select(["form", "lemma", "tag", "sentence"])
    for name, column in {"document": document, "start": starts, "stop": starts + sizes}.items():
        located = located.append_column(name, pa.array(column))
    return pc.binary_join(by_document, " ").to_pylist(), assemble(located, len(firsts))


def assemble(table: pa.Table, documents: int) -> Tokens:
    """Normalize tokens, drop the empty and the overlong ones, and number their readings.

    `table` has `form`, `lemma`, `tag`, `sentence`, `document` (from 0), and each token's `start`
    and `stop` in its document.
    """
    forms, form_ids = _normalized(table["form"])
    lemmas, lemma_ids = _normalized(table["lemma"].cast(pa.string()).fill_null(""))
    # A lemma that is no use gives way to the form.
    useless = overlong(lemmas) | flags(pc.equal(lemmas, ""))
    names = pa.concat_arrays([forms, lemmas]).dictionary_encode()
    lemma_ids = np.where(useless[lemma_ids], form_ids, len(forms) + lemma_ids)
    lemma_ids = names.indices.to_numpy()[lemma_ids]

    tags = table["tag"].to_numpy().copy()
    nameless = (tags <= Tag.ADV) & ~has_letter(forms)[form_ids]
    tags[nameless] = np.where(matching(forms, r"\pN"), Tag.NUM, Tag.SYM)[form_ids[nameless]]

    too_long = overlong(forms)[form_ids]
    kept = np.flatnonzero(~too_long & flags(pc.not_equal(forms, ""))[form_ids])
    sentence, document, starts, stops = (
        table[name].to_numpy()[kept] for name in ("sentence", "document", "start", "stop")
    )
    opens = _changes(sentence) | _changes(document)
    firsts, lasts = np.flatnonzero(opens), np.flatnonzero(np.roll(opens, -1))

    shape = (len(forms) + 1, len(names.dictionary) + 1, len(Tag))
    keys = np.ravel_multi_index((form_ids[kept], lemma_ids[kept], tags[kept]), shape)
    readings = pa.array(keys).dictionary_encode()
    form_rows, lemma_rows, tag_rows = np.unravel_index(readings.dictionary.to_numpy(), shape)
    columns = [forms.take(form_rows), names.dictionary.take(lemma_rows), tag_rows.astype(np.uint8)]
    return Tokens(
        vocabulary=pa.table(columns, schema=VOCABULARY),
        ids=readings.indices.to_numpy(),
        sentence_ends=(lasts + 1).astype(np.int32),
        sentence_spans=np.column_stack([starts[firsts], stops[lasts]]).astype(np.int32),
        document_ends=np.cumsum(np.bincount(document[firsts], minlength=documents), dtype=np.int32),
        overlong=int(too_long.sum()),
    )


def no_tokens(documents: int, skipped: int = 0) -> Tokens:
    """Return the analysis of so many empty documents."""
    none, ends = np.empty(0, np.int32), np.zeros(documents, np.int32)
    return Tokens(VOCABULARY.empty_table(), none, none, none.reshape(0, 2), ends, skipped)


def _normalized(column: pa.ChunkedArray) -> tuple[pa.Array, NDArray[np.int32]]:
    """Return the distinct normal forms in `column`, and each row's place among them."""
    spellings = column.cast(pa.string()).combine_chunks().dictionary_encode()
    forms = normal_forms(spellings.dictionary).dictionary_encode()
    return forms.dictionary, forms.indices.to_numpy()[spellings.indices.to_numpy()]


def _changes(numbers: NDArray[np.int32]) -> NDArray[np.bool_]:
    """For each number, whether it is the first of a run."""
    return np.asarray(np.diff(numbers, prepend=numbers[:1] - 1) != 0)
