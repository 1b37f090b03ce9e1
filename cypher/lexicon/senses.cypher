// Every sense of every wordnet. $linked is the origin of JMdict's links, which are left out.
MATCH (w:Word)-[:HAS_SENSE]->(s:Sense)-[:IN_SYNSET]->(y:Synset)
WHERE w.kg_key IS NOT NULL AND s.origin <> $linked
RETURN w.lemma AS lemma, w.language AS language, y.id AS synset, s.number AS number,
       s.count AS count, s.reading AS reading, s.kg_key AS key
