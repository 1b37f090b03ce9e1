// Remove the stored hypothesis of $relation at $rank, and close the gap.
// kg query --file cypher/hypotheses/withdraw.cypher --write --param relation=prevention
//   --param rank=1
MATCH (x:Term)-[h:HYPOTHESIS {relation: $relation}]->(:Term)
WHERE x.kg_key IS NOT NULL AND h.rank = $rank
DELETE h;
MATCH (x:Term)-[h:HYPOTHESIS {relation: $relation}]->(:Term)
WHERE x.kg_key IS NOT NULL AND h.rank > $rank
SET h.rank = h.rank - 1;
