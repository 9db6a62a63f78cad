// The Words that are mostly proper nouns.
MATCH (w:Word)
WHERE 2 * w.as_proper_noun > w.frequency
RETURN w.name AS word
