// In which sentences do two terms come together?
// After: kg load text PATH
// $x, $y
MATCH (x:Term)-[o:OCCURRENCE|STATEMENT]-(y:Term)
WHERE x.kg_key = $x AND y.kg_key = $y
WITH DISTINCT o.sentence AS key
MATCH (d:Document)-[h:HAS_SENTENCE]->(s:Sentence {kg_key: key})
RETURN d.name AS document, h.position AS position, s.text AS sentence
ORDER BY document, position, coalesce(sentence, '')
