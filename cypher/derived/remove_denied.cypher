// Remove, of the edges that denied.cypher lists, those between $pairs of a and b.
UNWIND $pairs AS pair
WITH pair.a AS a, pair.b AS b
MATCH (:Term {kg_key: a})-[d:DENIED]->(:Term {kg_key: b})
DELETE d
