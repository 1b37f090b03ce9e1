// The stored hypotheses of $relation, best first.
// kg query --file cypher/hypotheses/list.cypher --param relation=prevention
MATCH (x:Term)-[h:HYPOTHESIS {relation: $relation}]->(y:Term)
WHERE x.kg_key IS NOT NULL
RETURN x.kg_key AS x, y.kg_key AS y, h.score AS score, h.implicit AS implicit,
       h.x_change AS x_change, h.y_change AS y_change, h.bridge AS bridge, h.sources AS sources
ORDER BY h.rank
