// The edges and links between some clues and some words, each with its pull from clue to word.
// Parameters: clues, words
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param words => ['elephant'];
MATCH (network:Network)
WITH max(network.total_strength) * 1.0 AS total, max(network.mu) AS mu
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
OPTIONAL MATCH (c)-[e:CO_OCCURS]-(t:Word)
WITH clue, t.name AS word, e.count AS count, e.count * total / ((t.strength + mu) * c.strength) AS x
WHERE count > 0 AND word IN $words
RETURN clue, word, count, '' AS kind, '' AS headword, x AS weight
UNION ALL
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
OPTIONAL MATCH (c)-[e:LINK]-(t:Word)
WITH clue, t.name AS word, e.kind AS kind, e.headword AS headword,
     CASE e.headword WHEN t.name THEN e.weight ELSE e.back END AS weight
WHERE headword IS NOT NULL AND word IN $words AND weight > 0
RETURN clue, word, 0 AS count, kind, headword, weight
