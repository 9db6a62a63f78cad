// The given properties of each of some words.
UNWIND $names AS name
MATCH (w:Word {name: name})
WHERE w.strength IS NOT NULL
RETURN [property IN $properties | w[property]] AS row
ORDER BY w.name
