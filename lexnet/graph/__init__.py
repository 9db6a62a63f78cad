"""The two stores, Neo4j and embedded, behind one small interface; and the local server."""
