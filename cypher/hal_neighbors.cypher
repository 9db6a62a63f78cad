// A word's nearest words in HAL space, after `lexnet density`. The graph holds 20 for each word.
// Parameters: word, limit
// Example: :param word => 'elephant'; :param limit => 10;
MATCH (w:Word {name: $word})-[e:NEAR]->(t:Word)
WHERE e.rank > 0
RETURN e.rank AS rank, t.name AS word, e.distance AS distance, t.ncount AS ncount, t.arc AS arc
ORDER BY rank
LIMIT $limit
