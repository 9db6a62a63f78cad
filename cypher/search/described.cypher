// The linked ranking for the words of a description, which say what a thing is more than what it goes with.
// Parameters: clues, limit, like (a regular expression), min_length, max_length, pos
// Example: :param clues => ['tall', 'animal', 'long', 'neck']; :param limit => 10;
// Optional: :param like => ''; :param min_length => 0; :param max_length => 999; :param pos => '';
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
MATCH (network:Network)
WITH c, clue, c.strength AS strength, max(network.total_strength) * 1.0 AS total, max(network.mu) AS mu
WHERE strength >= 0
MATCH (c)-[e:CO_OCCURS|LINK]-(t) WHERE e.count > 0 OR e.headword IS NOT NULL
// HINT (c JOIN e) JOIN t
  // For pos: n, a, v or r. A dictionary gives it, or a tenth of the word's uses have it.
  WITH clue, strength, total, mu, e, t
  WHERE $pos = '' OR coalesce(t.dictionary_pos, '') CONTAINS $pos OR t.frequency > 0 AND t.frequency <= 10 *
        CASE $pos WHEN 'n' THEN t.as_noun + t.as_proper_noun WHEN 'a' THEN t.as_adjective
                  WHEN 'v' THEN t.as_verb ELSE t.as_adverb END
// The roots let a word that fits every clue beat one that is bound to a single clue.
// The last factor gives common words a slight lead.
WITH t.name AS word, clue,
     max(coalesce(e.count, 0)) AS count, count(e.headword) AS link, // detail
     sum(CASE WHEN e.headword IS NULL
              THEN 3.18 * sqrt(e.count) * total / ((t.strength + mu) * (strength + 24.1 * mu))
              WHEN e.headword = clue THEN 0.585 * sqrt(e.back)
              ELSE 0.585 * sqrt(e.weight) END * (t.strength / mu + 0.348) ^ 0.0797) AS pull
WHERE pull > 0
WITH word, log10(1 + pull) * 2.302585092994046 AS share
     , clue, count, link // detail
WITH word, sum(share) AS sum
     , collect(clue) AS clues, collect(count) AS counts // detail
     , collect(link) AS links, collect(share) AS shares // detail
WHERE NOT word IN $clues
  // For min_length, max_length:
  AND size(word) >= $min_length AND size(word) <= $max_length
  // For like:
  AND ($like = '' OR toLower(word) =~ $like)
// Six decimals, so that both stores break ties alike. Neo4j is slow at round().
RETURN word, floor(sum * 1e6 + 0.5) / 1e6 AS score
     , clues, counts, links, shares // detail
ORDER BY score DESC, word
LIMIT $limit
