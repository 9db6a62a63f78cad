// The words that each spelling is a form of, the commonest reading first.
MATCH (f:Form)-[e:FORM_OF]->(w:Word)
WHERE f.name IN $forms AND e.count >= 0
RETURN f.name AS form, w.name AS word, e.count AS count
ORDER BY form, count DESC, word
