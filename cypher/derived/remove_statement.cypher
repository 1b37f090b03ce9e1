// Remove, of the edges that statement.cypher lists, those between $pairs of a and b.
UNWIND $pairs AS pair
WITH pair.a AS a, pair.b AS b
MATCH (:Term {kg_key: a})-[s:STATEMENT]->(:Term {kg_key: b})
DELETE s
