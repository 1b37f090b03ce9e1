// Remove, of the edges that occurrence.cypher lists, those between $pairs of a and b.
UNWIND $pairs AS pair
WITH pair.a AS a, pair.b AS b
MATCH (:Term {kg_key: a})-[o:OCCURRENCE]->(:Term {kg_key: b})
DELETE o
