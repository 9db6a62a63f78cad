// Every edge of at least a given count. One record a word is far faster than one an edge.
MATCH (a:Word)
WHERE a.strength >= $min_count
RETURN a.name AS source,
       [(a)-[e:CO_OCCURS]->(b:Word) WHERE e.count >= $min_count | [b.name, e.count]] AS edges
