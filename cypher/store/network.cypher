// The network's identity, state and totals.
MATCH (network:Network)
RETURN network
ORDER BY network.revision
LIMIT 1
