// How many relationships of a type there are. Neo4j keeps this count, so it reads none of them.
MATCH ()-[:`<type>`]->()
RETURN count(*) AS relationships
