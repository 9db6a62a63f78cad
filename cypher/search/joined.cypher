// For each clue and each word of the graph: the count of their edge, and their number of links.
// Parameters: clues, words
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param words => ['elephant', 'ivory'];
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
WITH clue, c
UNWIND $words AS word
MATCH (t:Word) WHERE t.name = word
OPTIONAL MATCH (c)-[e:CO_OCCURS|LINK]-(t)
// A link has a weight for each direction. It counts if it leads from the clue.
RETURN clue, word, max(coalesce(e.count, 0)) AS count,
       count(CASE WHEN e.headword = clue AND e.back > 0 OR e.headword = word AND e.weight > 0
                  THEN 1 END) AS links
