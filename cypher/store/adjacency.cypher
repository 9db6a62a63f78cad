// The edge counts of each context word: one column of the vectors that `density --from graph` uses.
MATCH (c:Word)-[e:CO_OCCURS]-(w:Word)
WHERE c.name IN $context AND e.count > 0
RETURN c.name AS context, collect(w.name) AS words, collect(e.count) AS counts
