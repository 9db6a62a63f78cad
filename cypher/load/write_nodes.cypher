// Each row is [name, properties]. Other properties and labels stay as they are.
UNWIND $rows AS row
MERGE (n:`<label>` {name: row[0]})
SET n += row[1]
