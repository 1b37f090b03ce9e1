// The conventions that a schema's names were read by.  $name
MATCH (c:Convention {origin: $name})
WHERE c.kg_key IS NOT NULL
RETURN c.kind AS kind, c.token AS token, c.meaning AS meaning, c.table_name AS `table`,
       c.names AS names, c.example AS example, c.basis AS basis, c.position AS position
