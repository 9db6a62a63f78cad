// The most frequent words that have edges. An edge list gives no frequencies, so strength follows.
MATCH (w:Word)
WHERE w.strength > 0
RETURN w.name AS word, w.frequency AS frequency, w.strength AS strength
ORDER BY frequency DESC, strength DESC, word
LIMIT $limit
