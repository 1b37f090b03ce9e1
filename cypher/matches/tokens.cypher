// The tokens of a schema's columns, in order.  $name
MATCH (c:`Column` {origin: $name})-[h:HAS_TOKEN]->(k:Token)
WHERE c.kg_key IS NOT NULL AND k.kind <> 'prefix'
RETURN c.kg_key AS key, k.text AS text, k.kind AS kind, k.language AS language,
       k.english AS english, k.japanese AS japanese, k.lemma AS lemma
ORDER BY key, h.position, k.kg_key
