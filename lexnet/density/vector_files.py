"""`lexnet vectors`: a space's vectors, for other programs."""

import os
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from lexnet.density.space import Space
from lexnet.errors import InputError
from lexnet.files import check_free, replacing
from lexnet.options import check_range
from lexnet.progress import progress

_TEXT_SUFFIXES = (".txt", ".vec", ".w2v")


def export_vectors(
    space: Space, file: str | os.PathLike[str], limit: int | None, overwrite: bool
) -> int:
    """Write the vectors of the `limit` commonest words (or all), and return how many there are."""
    path = Path(file).expanduser()
    suffix = path.suffix.lower()
    if suffix not in (".npz", *_TEXT_SUFFIXES):
        raise InputError(
            f"End the file's name in .npz or, for word2vec text, in {', '.join(_TEXT_SUFFIXES)}."
        )
    check_range("--limit", limit, 1)
    check_free([path], overwrite)
    rows = np.flatnonzero(np.diff(space.vectors.indptr))[:limit]
    words, vectors = [space.words[row] for row in rows], space.vectors[rows]
    with replacing(path) as draft:
        if suffix == ".npz":
            _write_npz(draft, words, space.columns, vectors)
        else:
            _write_word2vec(draft, words, vectors)
    return len(words)


def _write_npz(path: Path, words: list[str], columns: list[str], vectors: csr_array) -> None:
    """Write what `scipy.sparse.load_npz` reads, with the labels as two more arrays."""
    parts = {part: getattr(vectors, part) for part in ("data", "indices", "indptr", "shape")}
    with path.open("wb") as file:
        np.savez(file, format=b"csr", _is_array=True, words=words, columns=columns, **parts)


def _write_word2vec(path: Path, words: list[str], vectors: csr_array) -> None:
    """Write a line a word. The format ends a word at its first space, so spaces become _."""
    with (
        path.open("w", encoding="utf-8", newline="\n") as file,
        progress("Writing vectors", len(words)) as advance,
    ):
        print(*vectors.shape, file=file)
        for word, start, stop in zip(words, vectors.indptr, vectors.indptr[1:], strict=False):
            cells = ["0"] * vectors.shape[1]
            columns, values = vectors.indices[start:stop], vectors.data[start:stop]
            for column, value in zip(columns.tolist(), values.tolist(), strict=True):
                cells[column] = f"{value:.7g}"
            print(word.replace(" ", "_"), " ".join(cells), file=file)
            advance(1)
