// The pairs that the text states.
MATCH (a:Term)-[s:SEED {origin: '(text)'}]->(b:Term)
WHERE a.kg_key IS NOT NULL
RETURN a.kg_key AS x, b.kg_key AS y, s.score AS score, s.polarity AS polarity,
       s.sentences AS sentences, s.relation AS relation, s.excluded AS excluded, s.first AS first,
       s.origin AS origin, s.first_meaning AS first_meaning, s.second_meaning AS second_meaning
