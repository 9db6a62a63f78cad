// The name and the given properties of each node that lexnet has written them on.
MATCH (n:`<label>`)
WHERE n[$marker] IS NOT NULL AND n.name IS :: STRING NOT NULL
RETURN [[n.name] + [property IN $properties | n[property]]] AS rows
