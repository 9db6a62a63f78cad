"""Fast versions of the formulas in `lexnet.hal`, which the tests compare with the plain ones.

- `windows`: window counts, by visiting each word's occurrences together.
- `distances`: the four metrics on sparse vectors.
- `sampling`: the draw of pairs for the threshold.
- `neighborhoods`: NCount, ARC and BSD of a whole lexicon; `scan` and `lanes` are its inner loops.
- `sketches`: bounds that spare it most pairs; `products` is their inner loop.
"""
