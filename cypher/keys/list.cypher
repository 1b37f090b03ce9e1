// The foreign keys of a schema, with a row for each pair of columns.  $name
MATCH (c:`Column` {origin: $name})-[k:REFERS_TO]->(r:`Column`)
WHERE c.kg_key IS NOT NULL
RETURN c.kg_key AS key, r.kg_key AS referenced_key, k.basis AS basis, k.score AS score,
       k.reason AS reason, k.number AS number, k.position AS position
