// Takes lexnet's properties off each named node, and deletes the node if nothing else is left.
UNWIND $rows AS row
MATCH (n:`<label>` {name: row[0]})
SET n += $blank
WITH n
WHERE size(keys(n)) = 1 AND size(labels(n)) = 1 AND NOT EXISTS { (n)--() }
DELETE n
