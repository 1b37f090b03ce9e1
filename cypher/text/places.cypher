// Where each sentence stands, and whether it opens a paragraph, an item or a heading there.
MATCH (d:Document)-[h:HAS_SENTENCE]->(s:Sentence)
WHERE d.kg_key IS NOT NULL AND s.kg_key IS NOT NULL
RETURN d.kg_key AS document, h.position AS position, h.page AS page, h.opens AS opens,
       s.kg_key AS sentence
