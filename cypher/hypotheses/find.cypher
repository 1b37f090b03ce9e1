// The stored hypothesis ($x, $y) of $relation, if there is one.
// kg query --file cypher/hypotheses/find.cypher --param relation=prevention
//   --param x=milk --param y=fracture
MATCH (:Term {kg_key: $x})-[h:HYPOTHESIS {relation: $relation}]->(:Term {kg_key: $y})
RETURN h.rank AS rank, h.score AS score, h.implicit AS implicit, h.bridge AS bridge,
       h.x_change AS x_change, h.y_change AS y_change
