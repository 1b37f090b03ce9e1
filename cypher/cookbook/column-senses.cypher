// Which senses could each word of a column have, and how likely is each?
// After: kg dictionary SCHEMA
// $schema, $column
MATCH (:Source {kg_key: $schema})-[:HAS_TABLE]->(t:`Table`)-[:HAS_COLUMN]->(c:`Column`)
WHERE toLower($column) = toLower(c.name)
   OR toLower($column) = toLower(coalesce(t.name, '') + '.' + coalesce(c.name, ''))
WITH t, c
MATCH (c)-[h:HAS_TOKEN]->(k:Token)-[e:CANDIDATE]->(y:Synset)
RETURN t.name AS `table`, k.text AS token, y.id AS synset, y.lemma AS lemma,
       round(e.probability, 4) AS probability, y.gloss AS gloss
ORDER BY t.position, c.position, h.position, probability DESC, coalesce(synset, '')
