// The columns of a schema, in the order in which they were loaded.  $name
MATCH (:Source {kg_key: $name})-[:HAS_TABLE]->(t:`Table`)-[:HAS_COLUMN]->(c:`Column`)
RETURN t.name AS `table`, c.name AS `column`, c.type AS type, c.description AS description,
       c.primary_key AS primary_key, c.referenced_table AS referenced_table,
       c.referenced_column AS referenced_column, t.namespace AS namespace, t.bare AS table_bare,
       coalesce(t.sql_namespace, '') AS sql_namespace,
       c.not_null AS not_null, c.default_value AS default_value, c.allowed AS allowed,
       c.filled_by AS filled_by,
       c.bare AS column_bare, t.kg_key AS table_key, c.kg_key AS key
ORDER BY t.position, c.position
