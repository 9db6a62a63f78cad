// The measures of some spellings.
MATCH (f:Form)
WHERE f.name IN $words
RETURN f.name AS word, f.frequency AS frequency, f.ncount AS ncount, f.arc AS arc, f.bsd AS bsd,
       f.neutral_density AS neutral_density
