// The sentences and headings of the documents of these $keys, up to the position $last.
MATCH (d:Document)-[h:HAS_SENTENCE]->(s:Sentence)
WHERE d.kg_key IN $keys AND h.position <= $last
RETURN d.kg_key AS key, h.position AS position, h.page AS page, h.opens AS opens, s.text AS text
