"""The Hyperspace Analogue to Language, after Shaoul and Westbury (2006). Arrays in, arrays out.

In the order of the method:

- `settings`: every parameter, and the presets.
- `windows`: weighted counts of the words behind and ahead of each word.
- `vectors`: the choice of context words, and normalization.
- `distances`: the four metrics.
- `threshold`: the radius of a neighborhood, from a sample of pairs.
- `measures`: NCount, ARC, BSD and the nearest words.
- `neighborhoods`: their computation; `scan` and `lanes` are its inner loops.
- `neutral`: density scored among words of the same frequency.

`settings`, `measures` and `neutral` load without numba.
"""
