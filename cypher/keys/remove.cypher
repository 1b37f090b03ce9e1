// Remove a schema's foreign keys: the found ones, or the declared ones too.  $name $bases
MATCH (c:`Column` {origin: $name})-[k:REFERS_TO]->(:`Column`)
WHERE c.kg_key IS NOT NULL AND k.basis IN $bases
DELETE k
