"""The limits on input, each well above real use. docs/formats.md lists them."""

MEGABYTE = 1 << 20

MAX_DOCUMENT = 4_000_000
"""Characters. A longer text is cut into several documents."""

MAX_RECORD = 256 * MEGABYTE
"""Bytes of anything that is parsed whole: a line of JSON or CSV, a web page, a word list."""

FREE_EXPANSION = 256 * MEGABYTE
MAX_EXPANSION = 200
"""Past `FREE_EXPANSION`, how many times its own size a file may unpack to. Prose takes 3 to 6."""

MAX_NESTING = 3
"""Archives inside archives."""

MAX_COUNT = 10**12
"""One row of an edge list. Millions of such rows still add up within 64 bits."""

MAX_TABLE_CELLS = 50_000_000
"""A table of words or measures, which is held in memory. Corpora and edge lists are streamed."""

MAX_SHEET_ROWS = 1_048_576
"""Excel's own limit."""
