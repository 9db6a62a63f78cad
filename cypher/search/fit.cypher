// How well each of a spelling's lemmas fits the other clues: the pull of the linked ranking.
// Parameters: lemmas, clues, links (whether links count)
// Example: :param lemmas => ['saw', 'see']; :param clues => ['hammer', 'chisel']; :param links => true;
MATCH (network:Network)
WITH max(network.total_strength) * 1.0 AS total, max(network.mu) AS mu
UNWIND $clues AS clue
MATCH (c:Word) WHERE c.name = clue
WITH total, mu, clue, c
UNWIND $lemmas AS lemma
MATCH (t:Word) WHERE t.name = lemma
OPTIONAL MATCH (c)-[e:CO_OCCURS|LINK]-(t)
WITH lemma, clue,
     CASE WHEN e.headword IS NULL THEN e.count * total / ((t.strength + mu) * c.strength)
          WHEN NOT $links THEN 0.0
          WHEN e.headword = clue THEN e.back
          ELSE e.weight END AS pull
WHERE pull > 0
RETURN lemma, clue, round(sum(pull), 6) AS pull
