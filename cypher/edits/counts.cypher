// How many definitions people wrote or verified, by schema.
MATCH (e:Edit)
WHERE e.kg_key IS NOT NULL
RETURN coalesce(e.source, '') AS name, count(*) AS size
