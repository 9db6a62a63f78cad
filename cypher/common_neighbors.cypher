// The words that stand next to both of two words, by the lighter of their two edges.
// Parameters: source, target (two words), limit
// Example: :param source => 'tusk'; :param target => 'trunk'; :param limit => 10;
MATCH (w:Word)-[e:CO_OCCURS]-(t:Word)
WHERE w.name IN [$source, $target] AND e.count > 0
WITH t.name AS word, min(e.count) AS weakest,
     max(CASE WHEN w.name = $source THEN e.count ELSE 0 END) AS with_source,
     max(CASE WHEN w.name = $target THEN e.count ELSE 0 END) AS with_target
WHERE with_source > 0 AND with_target > 0
RETURN word, with_source, with_target
ORDER BY weakest DESC, word
LIMIT $limit
