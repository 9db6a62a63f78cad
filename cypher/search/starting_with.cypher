// The strongest words that begin with some letters, for completion and for mending a misspelling.
// Parameters: start, least, most, limit
// Example: :param start => 'ele'; :param least => 5; :param most => 9; :param limit => 10;
MATCH (w:Word)
WHERE w.name STARTS WITH $start AND w.strength > 0
  AND size(w.name) >= $least AND size(w.name) <= $most
RETURN w.name AS word
ORDER BY w.strength DESC, word
LIMIT $limit
