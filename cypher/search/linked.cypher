// The default ranking: words next to any clue more often than by chance, or linked to it.
// Parameters: clues, limit
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param limit => 10;
MATCH (network:Network)
WITH max(network.total_strength) * 1.0 AS total, max(network.mu) AS mu
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
OPTIONAL MATCH (c)-[e:CO_OCCURS|LINK]-(t:Word)
// An edge pulls as in the smoothed ranking. A link has a weight for each direction.
WITH clue, e, t,
     CASE WHEN e.headword IS NULL THEN e.count * total / ((t.strength + mu) * c.strength)
          WHEN e.headword = clue THEN e.back
          ELSE e.weight END AS pull
WHERE pull > 0
  // Filters such as --like add their conditions here.
WITH t.name AS word, clue, max(coalesce(e.count, 0)) AS count, count(e.headword) AS link,
     sum(pull) AS pull
WITH word, clue, count, link, log10(1 + pull) * 2.302585092994046 AS share
WITH word, sum(share) AS sum, collect(clue) AS clues, collect(count) AS counts,
     collect(link) AS links, collect(share) AS shares
WHERE NOT word IN $clues
RETURN word, round(sum, 6) AS score, clues, counts, links, shares
ORDER BY score DESC, word
LIMIT $limit
