// The statements that make the user's own indexes, and the constraints that own an index.
SHOW INDEXES YIELD type, labelsOrTypes, properties, owningConstraint, createStatement
WHERE type <> 'LOOKUP'
  AND NOT (owningConstraint IS NOT NULL AND labelsOrTypes[0] IN $labels AND properties = ['name'])
RETURN createStatement
