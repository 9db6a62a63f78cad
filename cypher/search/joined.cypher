// The count of the edge, and the number of links, between each clue and each word that it pulls.
// Parameters: clues, words
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param words => ['elephant', 'ivory'];
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
WITH clue, c
UNWIND $words AS word
MATCH (t:Word) WHERE t.name = word
OPTIONAL MATCH (c)-[e:CO_OCCURS|LINK]-(t)
WITH clue, word, max(coalesce(e.count, 0)) AS count, count(e.headword) AS links,
     max(CASE WHEN e.headword = clue THEN e.back ELSE e.weight END) AS weight
WHERE count > 0 OR links > 0 AND weight > 0
RETURN clue, word, count, links
