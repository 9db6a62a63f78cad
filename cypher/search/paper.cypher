// The ranking of Bel-Enguix and Zock (2013): words next to every clue, by their mean edge count.
MATCH (c:Word)-[e:CO_OCCURS]-(t:Word)
WHERE c.name IN $clues AND e.count > 0
WITH t.name AS word, round(avg(e.count), 6) AS score,
     collect(c.name) AS clues, collect(e.count) AS counts
WHERE size(clues) = size($clues) AND NOT word IN $clues
RETURN word, score, clues, counts
ORDER BY score DESC, word
LIMIT $limit
