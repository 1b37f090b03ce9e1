// Each name of a schema in words. A table's own row has an empty column.  $name
MATCH (:Source {kg_key: $name})-[:HAS_TABLE]->(t:`Table`)-[:HAS_DEFINITION]->(d:Definition)
RETURN t.name AS `table`, '' AS `column`, d.english AS english, d.japanese AS japanese,
       d.confidence AS confidence, d.english_confidence AS english_confidence,
       d.japanese_confidence AS japanese_confidence, d.basis AS basis, d.verified AS verified,
       d.unknown AS unknown, '' AS type, t.description AS description, '[]' AS allowed,
       t.namespace AS namespace, t.bare AS table_bare, false AS column_bare,
       coalesce(t.sql_namespace, '') AS sql_namespace, t.position AS table_position, 0 AS column_position
UNION ALL
MATCH (:Source {kg_key: $name})-[:HAS_TABLE]->(t:`Table`)-[:HAS_COLUMN]->(c:`Column`)
      -[:HAS_DEFINITION]->(d:Definition)
RETURN t.name AS `table`, c.name AS `column`, d.english AS english, d.japanese AS japanese,
       d.confidence AS confidence, d.english_confidence AS english_confidence,
       d.japanese_confidence AS japanese_confidence, d.basis AS basis, d.verified AS verified,
       d.unknown AS unknown, c.type AS type, c.description AS description, c.allowed AS allowed,
       t.namespace AS namespace, t.bare AS table_bare, c.bare AS column_bare,
       coalesce(t.sql_namespace, '') AS sql_namespace, t.position AS table_position, c.position AS column_position
