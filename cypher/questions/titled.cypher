// The documents whose title holds $text, which is in lower case.
MATCH (d:Document)
WHERE d.kg_key IS NOT NULL AND toLower(d.title) CONTAINS $text
RETURN d.kg_key AS key, d.name AS name, d.title AS title
