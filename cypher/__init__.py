"""The Cypher library: one query a file. It installs as `lexnet.cypher`."""
