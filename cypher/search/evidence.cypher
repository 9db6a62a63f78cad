// The edges between some clues and some words, and the links, with their weight from clue to word.
// Parameters: clues, words
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param words => ['elephant'];
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
OPTIONAL MATCH (c)-[e:CO_OCCURS]-(t:Word)
WITH clue, t.name AS word, e.count AS count
WHERE count > 0 AND word IN $words
RETURN clue, word, count, '' AS kind, '' AS headword, 0.0 AS weight
UNION ALL
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
OPTIONAL MATCH (c)-[e:LINK]-(t:Word)
WITH clue, t.name AS word, e.kind AS kind, e.headword AS headword,
     CASE e.headword WHEN t.name THEN e.weight ELSE e.back END AS weight
WHERE headword IS NOT NULL AND word IN $words AND weight > 0
RETURN clue, word, 0 AS count, kind, headword, weight
