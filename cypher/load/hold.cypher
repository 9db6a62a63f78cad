// Locks the Network node for one transaction. No row comes back if another load has taken over.
MATCH (network:Network)
WHERE network.loader IS NOT NULL
SET network.state = network.state
WITH network
WHERE network.loader = $loader
RETURN network.id
