// The measures of some lemmas.
MATCH (w:Word)
WHERE w.name IN $words
RETURN w.name AS word, w.frequency AS frequency, w.ncount AS ncount, w.arc AS arc, w.bsd AS bsd,
       w.neutral_density AS neutral_density
