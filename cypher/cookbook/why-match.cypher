// Which columns of another schema may a column match, and why?
// After: kg match SOURCE TARGET
// $schema, $column
MATCH (:Source {kg_key: $schema})-[:HAS_TABLE]->(t:`Table`)-[:HAS_COLUMN]->(c:`Column`)
WHERE toLower($column) = toLower(c.name)
   OR toLower($column) = toLower(coalesce(t.name, '') + '.' + coalesce(c.name, ''))
WITH t, c
MATCH (c)-[m:MATCHES]->(o:`Column`)<-[:HAS_COLUMN]-(u:`Table`)
RETURN coalesce(t.name, '') + '.' + coalesce(c.name, '') AS source, o.origin AS `schema`,
       coalesce(u.name, '') + '.' + coalesce(o.name, '') AS target,
       round(m.score, 4) AS score, m.confident AS confident, m.reason AS reason
ORDER BY source, `schema`, m.rank, target
