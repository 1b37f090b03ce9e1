// Every pin, the widest first. Pins name their place, so they outlive a schema's nodes.
MATCH (p:Pin)
WHERE p.kg_key IS NOT NULL
RETURN p.source AS source, p.token AS token, p.english AS english, p.japanese AS japanese,
       p.synset AS synset, p.table_name AS `table`, p.column_name AS `column`
ORDER BY source, p.column_name <> '', p.table_name <> '', coalesce(token, ''), `table`, `column`
