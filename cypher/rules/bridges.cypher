// The rows of the BRIDGE edges: each usable seed, as seen from each of its two terms.
// Type 1 looks along seed(Y, Z), and type 2 back along seed(Z, Y).
// With $any_sense a bridge has no meaning, and so continues every premise.
// kg query --file cypher/rules/bridges.cypher --param 'relations=["prevention"]'
//   --param any_sense=false
MATCH (y:Term)-[s:SEED]-(z:Term)
WHERE y.kg_key IS NOT NULL AND s.relation IN $relations AND s.excluded IS NULL
RETURN DISTINCT y.kg_key AS y, z.kg_key AS z, s.relation AS relation,
       CASE s.first WHEN y.kg_key THEN 1 ELSE 2 END AS type,
       CASE WHEN $any_sense THEN NULL
            WHEN s.first = y.kg_key THEN s.first_meaning ELSE s.second_meaning END AS meaning,
       coalesce(s.score, 1.0) AS score
