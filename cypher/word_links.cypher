// A word's typed links, such as its synonyms and hypernyms, by their pull from it; after `lexnet link`.
// Parameters: word, limit
// Example: :param word => 'elephant'; :param limit => 10;
MATCH (w:Word {name: $word})-[e:LINK]-(t:Word)
WHERE e.headword IS NOT NULL
WITH e.headword AS source, e.kind AS kind,
     CASE WHEN e.headword = $word THEN t.name ELSE $word END AS target,
     CASE WHEN e.headword = $word THEN e.back ELSE e.weight END AS pull
RETURN source, kind, target, pull
ORDER BY pull DESC, source, kind, target
LIMIT $limit
