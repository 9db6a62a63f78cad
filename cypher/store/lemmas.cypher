// The words that each spelling is a form of, and the word that is spelled so itself.
// Parameters: spellings
// Example: :param spellings => ['tusks', 'leaves', 'mice'];
UNWIND $spellings AS spelling
MATCH (f:Form) WHERE f.name = spelling
OPTIONAL MATCH (f)-[e:FORM_OF]->(w:Word)
WITH spelling, w.name AS word, e.count AS count, w.frequency AS frequency, w.strength AS strength
WHERE count >= 0 AND strength >= 0
RETURN spelling, word, count, frequency, strength
UNION ALL
UNWIND $spellings AS spelling
MATCH (w:Word) WHERE w.name = spelling
WITH spelling, w.name AS word, 0 AS count, w.frequency AS frequency, w.strength AS strength
WHERE strength >= 0
RETURN spelling, word, count, frequency, strength
