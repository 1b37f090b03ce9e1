// Which abbreviations does a schema use, and for what?
// After: kg dictionary SCHEMA
// $schema
MATCH (k:Token {origin: $schema, kind: 'abbreviation'})
WHERE k.kg_key IS NOT NULL
WITH toLower(k.text) AS token, k.english AS english, count(*) AS uses
RETURN token, english, uses
ORDER BY uses DESC, coalesce(token, ''), english
