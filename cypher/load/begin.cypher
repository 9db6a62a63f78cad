// Marks the graph as loading, and returns the fingerprints of the parts that are complete.
MERGE (network:Network {id: $id})
SET network.state = 'loading', network.loader = $loader
RETURN network.loaded AS loaded
