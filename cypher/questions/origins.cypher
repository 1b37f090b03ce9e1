// Each document, with the source that it belongs to.
MATCH (d:Document)
WHERE d.kg_key IS NOT NULL
RETURN d.kg_key AS key, d.origin AS origin, d.name AS name
