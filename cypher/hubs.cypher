// The words with the most neighbors.
// Parameters: limit
// Example: :param limit => 10;
MATCH (w:Word)
WHERE w.degree > 0
RETURN w.name AS word, w.degree AS degree, w.strength AS strength, w.frequency AS frequency
ORDER BY degree DESC, word
LIMIT $limit
