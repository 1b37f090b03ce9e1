// The stored hypotheses of $relation from the rank $first to $last.
MATCH (a:Term)-[h:HYPOTHESIS {relation: $relation}]->(b:Term)
WHERE a.kg_key IS NOT NULL AND h.rank >= $first AND h.rank <= $last
RETURN a.kg_key AS x, b.kg_key AS y, h.score AS score, h.rank AS rank,
       h.x_change AS x_change, h.y_change AS y_change
ORDER BY rank
