"""Files to documents, one reader a format. docs/formats.md describes the formats."""

from lexnet.corpus.files import digest, find_files
from lexnet.corpus.limits import MAX_DOCUMENT
from lexnet.corpus.model import Edges, NotTextError, ReadOptions, Tagged, Tally
from lexnet.corpus.reading import FORMATS, read

__all__ = [
    "FORMATS",
    "MAX_DOCUMENT",
    "Edges",
    "NotTextError",
    "ReadOptions",
    "Tagged",
    "Tally",
    "digest",
    "find_files",
    "read",
]
