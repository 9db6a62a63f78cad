// The strongest words that begin with some letters, for completion and for mending a misspelling.
// Parameters: start, shortest, longest, limit
// Example: :param {start: 'ele', shortest: 5, longest: 9, limit: 10}
MATCH (w:Word)
WHERE w.name STARTS WITH $start AND w.strength > 0
  AND size(w.name) >= $shortest AND size(w.name) <= $longest
RETURN w.name AS word
ORDER BY w.strength DESC, word
LIMIT $limit
