// Picture: of the paths of up to three edges between two words, those whose lightest edge is heaviest.
// Parameters: source, target (two words), limit (how many paths)
// Example: :param source => 'tusk'; :param target => 'trunk'; :param limit => 10;
// Neo4j only
MATCH (a:Word {name: $source}), (b:Word {name: $target})
WHERE a <> b
CALL {
  WITH a, b
  MATCH path = (a)-[:CO_OCCURS]-(b)
  RETURN path
UNION ALL
  WITH a, b
  MATCH path = (a)-[:CO_OCCURS]-(middle:Word)-[:CO_OCCURS]-(b)
  USING JOIN ON middle
  RETURN path
UNION ALL
  // Hubs have millions of paths of three edges. Only those that leave each end by one of its
  // 10 heaviest edges are tried.
  WITH a, b
  MATCH (b)-[last:CO_OCCURS]-(y:Word)
  WHERE last.count > 0 AND y <> a
  WITH a, b, y ORDER BY last.count DESC, y.name LIMIT 10
  WITH a, b, collect(y) AS near_b
  MATCH (a)-[first:CO_OCCURS]-(x:Word)
  WHERE first.count > 0 AND x <> b
  WITH a, b, near_b, first, x ORDER BY first.count DESC, x.name LIMIT 10
  MATCH (x)-[middle:CO_OCCURS]-(y)
  WHERE y IN near_b
  WITH DISTINCT a, b, first, middle, x, y
  MATCH path = (a)-[first]-(x)-[middle]-(y)-[:CO_OCCURS]-(b)
  RETURN path
}
WITH path, [edge IN relationships(path) | edge.count] AS counts
WHERE all(count IN counts WHERE count > 0)
WITH path, counts, [word IN nodes(path) | word.name] AS words,
     reduce(least = counts[0], count IN counts | CASE WHEN count < least THEN count ELSE least END) AS weakest
RETURN words, counts, weakest, path
ORDER BY weakest DESC, size(counts), words
LIMIT $limit
