// Which chains of up to three stated pairs lead from one term to another?
// After: kg load text PATH
// $x, $y
MATCH walk = (x:Term)-[:SEED*1..3]->(y:Term)
WHERE x.kg_key = $x AND y.kg_key = $y
UNWIND nodes(walk) AS term
UNWIND relationships(walk) AS seed
WITH walk AS path, length(walk) AS steps, term.kg_key AS name, count(seed.excluded) AS excluded
WHERE excluded = 0
WITH path, steps, count(name) AS terms
WHERE terms > steps
RETURN steps, path
ORDER BY steps
