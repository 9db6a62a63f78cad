// The pairs of words that stand next to each other most often, of those seen more than once.
// Parameters: limit
// Example: :param limit => 10;
MATCH (a)-[e:CO_OCCURS]->(b)
WHERE e.count > 1
// Names are read only for the edges that are shown, so a tie for the last place may fall either way.
WITH a, b, e.count AS count
ORDER BY count DESC
LIMIT $limit
RETURN a.name AS source, b.name AS target, count
ORDER BY count DESC, source, target
