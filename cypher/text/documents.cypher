// Each document with its source in its name, its title, and what the reader found in that.
MATCH (d:Document)
WHERE d.kg_key IS NOT NULL
RETURN d.kg_key AS key, coalesce(d.origin, '') + '/' + coalesce(d.name, '') AS name,
       coalesce(d.title, '') AS title, d.reading AS reading
