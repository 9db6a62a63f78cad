// The edges between some clues and some words, and the links, with their weight from clue to word.
// Parameters: clues, words
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param words => ['elephant'];
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
WITH c, clue, max(c.strength) AS strength
WHERE strength >= 0
MATCH (c)-[e:CO_OCCURS|LINK]-(t) WHERE e.count > 0 OR e.headword IS NOT NULL
// HINT (c JOIN e) JOIN t
WITH clue, t.name AS word, e.count AS count, e.kind AS kind, e.headword AS headword,
     CASE WHEN e.headword = clue THEN e.back ELSE e.weight END AS weight
WHERE word IN $words AND (headword IS NULL OR weight > 0)
RETURN clue, word, count, kind, headword, weight
