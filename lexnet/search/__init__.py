"""Finding a word from clues. The rankings themselves are the Cypher files in `cypher/search/`.

- `wording` and `clues`: from what the user typed to words of the network.
- `filters` and `sounds`: what the user half remembers of the word.
- `ranking` and `batch`: the search.
- `evidence`, `sentences` and `groups`: why a word was found, and how the results hang together.
- `best_clues` and `collocates`: the other way round, from a word to its company.
"""
