// The conventions that the user has set for a schema. They outlive its nodes.  $name
MATCH (c:GivenConvention {source: $name})
WHERE c.kg_key IS NOT NULL
RETURN c.kind AS kind, c.token AS token, c.meaning AS meaning, c.table_name AS `table`
