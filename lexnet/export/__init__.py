"""Ways out of a network: the query library, files for other programs, networkx and pictures."""
