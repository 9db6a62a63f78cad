"""Turns WordNet 3.0 into the typed links that ship with lexnet."""
