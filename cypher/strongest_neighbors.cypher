// The words that stand next to a word most often.
// Parameters: word, limit
// Example: :param word => 'elephant'; :param limit => 10;
MATCH (w:Word {name: $word})-[e:CO_OCCURS]-(t:Word)
WHERE e.count > 0
RETURN t.name AS word, e.count AS count, t.frequency AS frequency
ORDER BY count DESC, word
LIMIT $limit
