// The sense of each token of a schema. A table's own tokens have an empty column.  $name
MATCH (:Source {kg_key: $name})-[:HAS_TABLE]->(t:`Table`)-[h:HAS_TOKEN]->(k:Token)
OPTIONAL MATCH (k)-[c:CANDIDATE]->(y:Synset) WHERE y.id = k.synset
RETURN t.name AS `table`, '' AS `column`, k.text AS token, k.lemma AS lemma, k.synset AS synset,
       k.probability AS probability, k.perplexity AS perplexity, k.kind AS kind,
       k.english AS english, k.japanese AS japanese,
       CASE WHEN k.synset IS NULL AND k.kind IN ['word', 'abbreviation']
            THEN '(no sense in WordNet fits)' ELSE y.gloss END AS gloss, k.compound AS compound,
       t.position AS table_position, 0 AS column_position, h.position AS position
UNION ALL
MATCH (:Source {kg_key: $name})-[:HAS_TABLE]->(t:`Table`)-[:HAS_COLUMN]->(n:`Column`)
      -[h:HAS_TOKEN]->(k:Token)
OPTIONAL MATCH (k)-[c:CANDIDATE]->(y:Synset) WHERE y.id = k.synset
RETURN t.name AS `table`, n.name AS `column`, k.text AS token, k.lemma AS lemma, k.synset AS synset,
       k.probability AS probability, k.perplexity AS perplexity, k.kind AS kind,
       k.english AS english, k.japanese AS japanese,
       CASE WHEN k.synset IS NULL AND k.kind IN ['word', 'abbreviation']
            THEN '(no sense in WordNet fits)' ELSE y.gloss END AS gloss, k.compound AS compound,
       t.position AS table_position, n.position AS column_position, h.position AS position
