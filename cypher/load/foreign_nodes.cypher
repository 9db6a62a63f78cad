// How many nodes already carry lexnet's labels.
RETURN COUNT { (:Word) } + COUNT { (:Form) } AS nodes
