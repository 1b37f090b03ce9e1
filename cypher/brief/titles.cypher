// The title of each document.
MATCH (d:Document)
WHERE d.kg_key IS NOT NULL
RETURN d.name AS document, d.title AS title
