// Every occurrence of two terms in a pattern.
MATCH (a:Term)-[o:OCCURRENCE]->(b:Term)
WHERE a.kg_key IS NOT NULL
RETURN a.kg_key AS a, b.kg_key AS b, o.sentence AS sentence, o.pattern AS pattern,
       o.surface AS surface, o.polarity AS polarity, o.first_start AS first_start,
       o.first_stop AS first_stop, o.second_start AS second_start, o.second_stop AS second_stop,
       o.weight AS weight, o.first_synset AS first_synset, o.first_meaning AS first_meaning,
       o.second_synset AS second_synset, o.second_meaning AS second_meaning
