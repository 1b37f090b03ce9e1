// The sentences of each document of the source $origin, in order.
MATCH (d:Document {origin: $origin})-[h:HAS_SENTENCE]->(s:Sentence)
WHERE d.kg_key IS NOT NULL AND s.kg_key IS NOT NULL
RETURN d.name AS name, d.title AS title, s.text AS text, h.page AS page, h.position AS position,
       coalesce(h.opens, 'paragraph') AS opens
ORDER BY name, position, coalesce(text, '')
