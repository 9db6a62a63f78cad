"""The Cypher library: one query a file. It installs as `lexnet.cypher`.

The queries in `search/` share a shape, with which Ladybug works on whole columns and not on one
row at a time, twice as fast. The clues pass through an aggregate and a filter, the edges have a
filter too, and a comment `// HINT` gives Ladybug the order of its joins. No result depends on it.

A ranking gives the same words and scores without its lines that end in `// detail`.
"""
