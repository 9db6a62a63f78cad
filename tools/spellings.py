"""Makes the English spellings behind `old20` and `coltheart_n`, in `lexnet/study/data/`.

python -m tools.spellings
"""

import pyarrow as pa
import wordfreq

from lexnet import lexicon
from lexnet.folder import parquet
from lexnet.study.orthography import ENGLISH, Spellings

COMMON = 60_000
"""The reference spellings are those among so many of wordfreq's that WordNet has."""

FUNCTION_WORDS = 300
"""WordNet lacks words such as "the" and "with", which are among this many."""


def main() -> None:
    listed, common = lexicon.wordnet_spellings(), lexicon.commonest_spellings("en", COMMON)
    reference = {*listed.intersection(common), *common[:FUNCTION_WORDS]}
    # The measures of likely stimuli are stored, since each takes half a millisecond.
    words = sorted({*common, *listed.intersection(wordfreq.iter_wordlist("en"))})
    found = Spellings(sorted(reference), "").lookalikes(words)
    old20, coltheart_n = zip(*found.values(), strict=True)
    is_reference = [word in reference for word in words]
    columns = {"word": words, "is_reference": is_reference, "old20": old20}
    table = pa.table(columns | {"coltheart_n": coltheart_n})
    parquet.write_small(table, ENGLISH, ["old20", "coltheart_n"])


if __name__ == "__main__":
    main()
