// Picture: a word and its nearest words in HAL space, after `lexnet density`.
// Parameters: word, limit
// Example: :param word => 'elephant'; :param limit => 10;
MATCH (word:Word {name: $word})-[edge:NEAR]->(neighbor:Word)
WHERE edge.rank > 0
RETURN word, edge, neighbor
ORDER BY edge.rank
LIMIT $limit
