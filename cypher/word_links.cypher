// A word's typed links, such as its synonyms and hypernyms, after `lexnet link`.
// Parameters: word, limit
// Example: :param word => 'elephant'; :param limit => 10;
MATCH (w:Word {name: $word})-[e:LINK]->(t:Word)
WHERE e.link_set IS NOT NULL
RETURN e.kind AS kind, t.name AS word, e.weight AS weight
ORDER BY weight DESC, kind, word
LIMIT $limit
