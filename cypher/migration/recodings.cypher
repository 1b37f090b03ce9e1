// What the user said that source codes become.  $source $target
MATCH (r:Recoding {source: $source, target: $target})
WHERE r.kg_key IS NOT NULL
RETURN r.source_table AS source_table, r.source_column AS source_column,
       r.target_table AS target_table, r.target_column AS target_column,
       r.source_code AS source_code, r.target_code AS target_code, r.to_null AS to_null
