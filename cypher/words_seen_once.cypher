// The words that occur only once in the corpus (hapax legomena), in alphabetical order.
// Parameters: prefix (how they start; '' for any), limit
// Example: :param prefix => 'ca'; :param limit => 10;
MATCH (w:Word)
WHERE w.frequency = 1 AND w.name >= $prefix AND w.name STARTS WITH $prefix
RETURN w.name AS word, w.degree AS degree
ORDER BY word
LIMIT $limit
