// Every statement that joins two terms.
MATCH (a:Term)-[s:STATEMENT]->(b:Term)
WHERE a.kg_key IS NOT NULL
RETURN a.kg_key AS a, b.kg_key AS b, s.relation AS relation, s.x_change AS x_change,
       s.y_change AS y_change, s.polarity AS polarity, s.sign AS sign, s.seed AS seed,
       s.score AS score, s.weight AS weight, s.pattern AS pattern, s.x_slot AS x_slot,
       s.by_reader AS by_reader, s.x_text AS x_text, s.y_text AS y_text, s.x_start AS x_start,
       s.y_start AS y_start, s.document AS document, s.position AS position, s.page AS page,
       s.sentence AS sentence, s.text AS text, s.context AS context, s.first_synset AS first_synset,
       s.first_meaning AS first_meaning, s.second_synset AS second_synset,
       s.second_meaning AS second_meaning, s.rejected AS rejected
