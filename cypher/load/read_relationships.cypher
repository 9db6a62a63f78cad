// Every relationship of a type, as [source, target, properties...]. One record a source is fastest.
MATCH (a:`<source>`)
WHERE EXISTS { (a)-[:`<type>`]->() }
RETURN [
  (a)-[r:`<type>`]->(b:`<target>`) | [a.name, b.name] + [property IN $properties | r[property]]
] AS rows
