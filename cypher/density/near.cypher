// A word's nearest Words in HAL space.
MATCH (w:Word {name: $word})-[e:NEAR]->(t:Word)
WHERE e.rank > 0
RETURN e.rank AS rank, t.name AS word, e.distance AS distance
ORDER BY rank
LIMIT $limit
