// What the ranking `meaning` asks of the graph: a row of edges and a row of links for each clue.
// Parameters: clues, edge_share, link_weight
// Example: :param clues => ['tusk', 'trunk', 'ear']; :param edge_share => 0.0003; :param link_weight => 40;
// `pulls` holds the counts of the edges, or the weights of the links from the clue to each word.
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
// An edge that has only a tiny share of its clue's strength is mostly chance.
OPTIONAL MATCH (c)-[e:CO_OCCURS]-(t:Word) WHERE e.count > c.strength * $edge_share
WITH clue, max(c.strength) AS strength, collect(t.name) AS words,
     collect(coalesce(e.count, 0) * 1.0) AS pulls, collect(coalesce(t.strength, 0)) AS strengths
RETURN clue, strength, words, pulls, strengths, [''] AS kinds, [false] AS outward
UNION ALL
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
WITH c, clue, max(c.strength) AS strength
WHERE strength >= 0
// A common clue has thousands of weak links, most of them to words that it helps to define.
MATCH (c)-[e:LINK]-(t:Word) WHERE e.weight >= $link_weight OR e.back >= $link_weight
// HINT (c JOIN e) JOIN t
WITH clue, collect(t.name) AS words, collect(e.kind) AS kinds, collect(e.headword = clue) AS outward,
     collect(CASE WHEN e.headword = clue THEN e.back ELSE e.weight END * 1.0) AS pulls
RETURN clue, 0 AS strength, words, pulls, [0] AS strengths, kinds, outward
