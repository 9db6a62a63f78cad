// The relationships of each {source, target}, as [source, target, properties...].
UNWIND $rows AS row
MATCH (a:`<source>` {name: row.source})
MATCH (b:`<target>` {name: row.target})
WITH DISTINCT a, b  // So that Neo4j starts from the end that has fewer relationships.
MATCH (a)-[r:`<type>`]->(b)
WHERE <loadable>
RETURN collect([a.name, b.name] + [property IN $properties | r[property]]) AS rows
