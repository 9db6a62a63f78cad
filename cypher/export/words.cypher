// The given properties of every word, for an export from a Neo4j whose folder is elsewhere.
MATCH (w:Word)
WHERE w.strength IS NOT NULL
RETURN [property IN $properties | w[property]] AS row
ORDER BY w.name
