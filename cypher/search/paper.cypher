// The ranking of Bel-Enguix and Zock (2013): words next to every clue, by their mean edge count.
// Parameters: clues, limit
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param limit => 10;
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
OPTIONAL MATCH (c)-[e:CO_OCCURS]-(t)
// Few words touch every clue, so only their counts are read.
WITH t, collect({clue: clue, edge: e}) AS ties
WHERE size(ties) >= size($clues)
UNWIND ties AS tie
WITH t, tie.clue AS clue, tie.edge.count AS count
WHERE count > 0
  // Filters such as --like add their conditions here.
WITH t.name AS word, avg(count) AS mean, collect(clue) AS clues, collect(count) AS counts
WHERE size(clues) = size($clues)
RETURN word, round(mean, 6) AS score, clues, counts
ORDER BY score DESC, word
LIMIT $limit
