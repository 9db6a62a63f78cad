// The network's size, how much of it was seen only once, and its heaviest words and edges.
// Parameters: none
MATCH (n:Network)
WHERE n.revision IS NOT NULL
RETURN n.documents AS documents, n.corpus_words AS corpus_words,
       n.words AS words, n.words_seen_once AS words_seen_once,
       n.edges AS edges, n.edges_seen_once AS edges_seen_once,
       n.heaviest_words AS heaviest_words, n.heaviest_edges AS heaviest_edges
LIMIT 1
