// Words next to any clue, by how much more often they meet the clues than chance would have it.
MATCH (network:Network)
WITH network.total_strength * 1.0 AS total, network.mu AS mu
MATCH (c:Word)-[e:CO_OCCURS]-(t:Word)
WHERE c.name IN $clues AND e.count > 0
WITH t.name AS word,
     round(sum(log10(1 + e.count * total / ((t.strength + mu) * c.strength))) / log10(2.718281828459045), 6) AS score,
     collect(c.name) AS clues, collect(e.count) AS counts
WHERE NOT word IN $clues
RETURN word, score, clues, counts
ORDER BY score DESC, word
LIMIT $limit
