// Which tables correspond, by the number of columns that they share?
// After: kg match SOURCE TARGET
// $schema, $target
MATCH (:Source {kg_key: $schema})-[:HAS_TABLE]->(t:`Table`)-[:HAS_COLUMN]->(c:`Column`)
      -[m:MATCHES]->(o:`Column`)
WHERE o.origin = $target AND m.confident
WITH t, o
MATCH (o)<-[:HAS_COLUMN]-(u:`Table`)
RETURN t.name AS source_table, u.name AS target_table, count(*) AS shared
ORDER BY shared DESC, coalesce(source_table, ''), target_table
