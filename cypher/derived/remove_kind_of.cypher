// Remove, of the edges that kind_of.cypher lists, those between $pairs of a and b.
UNWIND $pairs AS pair
WITH pair.a AS a, pair.b AS b
MATCH (:Term {kg_key: a})-[k:KIND_OF]->(:Term {kg_key: b})
DELETE k
