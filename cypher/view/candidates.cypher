// A column's tokens and their senses, the likeliest first.  $key
MATCH (:`Column` {kg_key: $key})-[h:HAS_TOKEN]->(k:Token)
OPTIONAL MATCH (k)-[e:CANDIDATE]->(y:Synset)
RETURN h, k, e, y
ORDER BY h.position, e.probability DESC, coalesce(y.id, '')
