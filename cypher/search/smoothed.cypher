// Words next to any clue, by how much more often they meet the clues than chance would have it.
// Parameters: clues, limit
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param limit => 10;
MATCH (network:Network)
WITH max(network.total_strength) * 1.0 AS total, max(network.mu) AS mu
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
OPTIONAL MATCH (c)-[e:CO_OCCURS]-(t:Word)
WITH clue, e, t, e.count * total / ((t.strength + mu) * c.strength) AS x
WHERE e.count > 0
  // Filters such as --like add their conditions here.
WITH t.name AS word, clue, e.count AS count, log10(1 + x) * 2.302585092994046 AS share
WITH word, sum(share) AS sum, collect(clue) AS clues, collect(count) AS counts, collect(share) AS shares
WHERE NOT word IN $clues
RETURN word, round(sum, 6) AS score, clues, counts, shares
ORDER BY score DESC, word
LIMIT $limit
