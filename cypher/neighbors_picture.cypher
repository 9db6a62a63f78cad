// Picture: a word and its strongest neighbors.
// Parameters: word, limit
// Example: :param word => 'elephant'; :param limit => 10;
MATCH (word:Word {name: $word})-[edge:CO_OCCURS]-(neighbor:Word)
WHERE edge.count > 0
RETURN word, edge, neighbor
ORDER BY edge.count DESC, neighbor.name
LIMIT $limit
