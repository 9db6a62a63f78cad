// The first few NEAR edges of some Words.
MATCH (w:Word)-[e:NEAR]->(t:Word)
WHERE w.name IN $words AND e.rank <= $nearest
RETURN w.name AS source, e.rank AS rank, t.name AS word, e.distance AS distance
ORDER BY source, rank
