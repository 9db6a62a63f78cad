// The ranking of Bel-Enguix and Zock (2013): words next to every clue, by their mean edge count.
// Parameters: clues, limit, like (a regular expression), min_length, max_length, pos
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param limit => 10;
// Optional: :param like => ''; :param min_length => 0; :param max_length => 999; :param pos => '';
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
WITH c, clue, max(c.strength) AS strength
WHERE strength >= 0
MATCH (c)-[e:CO_OCCURS]-(t) WHERE e.count > 0
// HINT (c JOIN e) JOIN t
  // For pos: n, a, v or r. A dictionary gives it, or a tenth of the word's uses have it.
  WITH clue, e, t
  WHERE $pos = '' OR coalesce(t.dictionary_pos, '') CONTAINS $pos OR t.frequency > 0 AND t.frequency <= 10 *
        CASE $pos WHEN 'n' THEN t.as_noun + t.as_proper_noun WHEN 'a' THEN t.as_adjective
                  WHEN 'v' THEN t.as_verb ELSE t.as_adverb END
WITH t.name AS word, avg(e.count) AS mean, collect(clue) AS clues, collect(e.count) AS counts
WHERE size(clues) = size($clues)
  // For min_length, max_length:
  AND size(word) >= $min_length AND size(word) <= $max_length
  // For like:
  AND ($like = '' OR toLower(word) =~ $like)
RETURN word, round(mean, 6) AS score, clues, counts
ORDER BY score DESC, word
LIMIT $limit
