// The constants and expressions that the user gave to target columns.  $source $target
MATCH (f:Fill {source: $source, target: $target})
WHERE f.kg_key IS NOT NULL
RETURN f.target_table AS target_table, f.target_column AS target_column,
       f.source_table AS source_table, f.kind AS kind, f.text AS text, f.dialect AS dialect
