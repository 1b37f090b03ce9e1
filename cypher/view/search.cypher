// Nodes with $text, which is in lower case, in a name. A column is found by its meaning too.
MATCH (t:`Table`)-[:HAS_COLUMN]->(n:`Column`)
WHERE n.kg_key IS NOT NULL
  AND toLower(coalesce(t.name, '') + '.' + coalesce(n.name, '')) CONTAINS $text
RETURN 'Column' AS label, n.kg_key AS key, n.name AS name, t.name AS note, n.origin AS origin
UNION ALL
MATCH (n:`Column`)-[:HAS_DEFINITION]->(d:Definition)
WHERE n.kg_key IS NOT NULL AND (toLower(d.english) CONTAINS $text OR d.japanese CONTAINS $text)
RETURN 'Column' AS label, n.kg_key AS key, n.name AS name, d.english AS note, n.origin AS origin
UNION ALL
MATCH (n:Term)
WHERE n.kg_key IS NOT NULL AND toLower(n.name) CONTAINS $text
RETURN 'Term' AS label, n.kg_key AS key, n.name AS name, '' AS note, '' AS origin
UNION ALL
MATCH (n:`Table`)
WHERE n.kg_key IS NOT NULL AND toLower(n.name) CONTAINS $text
RETURN 'Table' AS label, n.kg_key AS key, n.name AS name, '' AS note, n.origin AS origin
UNION ALL
MATCH (n:Document)
WHERE n.kg_key IS NOT NULL
  AND toLower(coalesce(n.name, '') + ' ' + coalesce(n.title, '')) CONTAINS $text
RETURN 'Document' AS label, n.kg_key AS key, n.name AS name, n.title AS note, n.origin AS origin
UNION ALL
MATCH (n:Word)
WHERE n.kg_key IS NOT NULL AND n.lemma STARTS WITH $text
RETURN 'Word' AS label, n.kg_key AS key, n.lemma AS name, '' AS note, '' AS origin
UNION ALL
MATCH (n:Synset {kg_key: $text})
RETURN 'Synset' AS label, n.kg_key AS key, n.lemma AS name, n.gloss AS note, '' AS origin
