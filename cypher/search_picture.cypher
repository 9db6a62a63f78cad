// Picture: the clues, and the words next to most of them (figure 3 of Bel-Enguix and Zock 2013).
// Parameters: clues (a list of words), limit (how many candidates)
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param limit => 10;
// Neo4j only
MATCH (clue:Word)-[edge:CO_OCCURS]-(candidate:Word)
WHERE clue.name IN $clues AND edge.count > 0
WITH candidate, collect(clue) AS clues, collect(edge) AS edges, avg(edge.count) AS mean
WHERE NOT candidate.name IN $clues
RETURN candidate, clues, edges
ORDER BY size(clues) DESC, mean DESC, candidate.name
LIMIT $limit
