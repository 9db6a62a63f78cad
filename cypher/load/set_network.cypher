// Sets properties of the Network node.
MATCH (network:Network)
WHERE network.loader IS NOT NULL
SET network += $properties
