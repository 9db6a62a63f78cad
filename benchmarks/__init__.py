"""Benchmarks: each row runs lexnet beside a peer, on the same cores and input."""
