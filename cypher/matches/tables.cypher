// The stored proposals from one schema's tables to another's, best first for each.  $source $target
MATCH (s:`Table` {origin: $source})-[m:CORRESPONDS]->(t:`Table` {origin: $target})
WHERE s.kg_key IS NOT NULL
RETURN s.kg_key AS source_key, t.kg_key AS target_key, s.name AS source_table,
       t.name AS target_table, m.score AS score, m.rank AS rank, m.confident AS confident,
       m.accepted AS accepted, m.reason AS reason, s.position AS table_position
ORDER BY table_position, rank
