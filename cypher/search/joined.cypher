// For each clue and each word of the graph: the count of their edge, and their number of links.
// Parameters: clues, words
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param words => ['elephant', 'ivory'];
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
WITH clue, c
UNWIND $words AS word
MATCH (t:Word) WHERE t.name = word
OPTIONAL MATCH (c)-[e:CO_OCCURS|LINK]-(t)
RETURN clue, word, max(coalesce(e.count, 0)) AS count, count(e.headword) AS links
