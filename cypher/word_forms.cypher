// The spellings under which a word occurs in the corpus, such as mouse and mice.
// Parameters: word, limit
// Example: :param word => 'elephant'; :param limit => 10;
MATCH (w:Word {name: $word})<-[e:FORM_OF]-(f:Form)
WHERE e.count >= 0
RETURN f.name AS form, e.count AS count
ORDER BY count DESC, form
LIMIT $limit
