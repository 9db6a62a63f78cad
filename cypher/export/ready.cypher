// Lets lexnet serve the imported network.
MATCH (network:Network)
SET network.state = 'ready'
