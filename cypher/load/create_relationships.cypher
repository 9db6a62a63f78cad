// Each row is [source, target, properties].
UNWIND $rows AS row
MATCH (a:`<source>` {name: row[0]})
MATCH (b:`<target>` {name: row[1]})
CREATE (a)-[r:`<type>`]->(b)
SET r = row[2]
