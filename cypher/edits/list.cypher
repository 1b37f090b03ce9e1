// The definitions that people wrote or verified. They name their place, so they outlive reloads.  $name
MATCH (e:Edit {source: $name})
WHERE e.kg_key IS NOT NULL
RETURN coalesce(e.table_name, '') AS `table`, coalesce(e.column_name, '') AS `column`,
       coalesce(e.language, '') AS language, coalesce(e.text, '') AS text,
       coalesce(e.is_typed, false) AS is_typed, coalesce(e.is_verified, false) AS is_verified
