// Remove the proposals from one schema's tables to another's.  $source $target
MATCH (s:`Table` {origin: $source})-[m:CORRESPONDS]->(:`Table` {origin: $target})
WHERE s.kg_key IS NOT NULL
DELETE m
