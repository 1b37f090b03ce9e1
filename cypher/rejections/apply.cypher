// Mark the edges of rejected terms, rejected seeds, and the mentions that state such seeds.
// Each direction has its own statement: the embedded engine cannot SET against an edge's direction.
MATCH (r:Rejection {kind: 'term'}) WHERE r.kg_key IS NOT NULL
MATCH (:Term {kg_key: r.x})-[m:MENTION]->(:Term) WHERE m.excluded IS NULL SET m.excluded = 'rejected';
MATCH (r:Rejection {kind: 'term'}) WHERE r.kg_key IS NOT NULL
MATCH (:Term {kg_key: r.x})<-[m:MENTION]-(:Term) WHERE m.excluded IS NULL SET m.excluded = 'rejected';
MATCH (r:Rejection {kind: 'term'}) WHERE r.kg_key IS NOT NULL
MATCH (:Term {kg_key: r.x})-[s:SEED]->(:Term) WHERE s.excluded IS NULL SET s.excluded = 'rejected';
MATCH (r:Rejection {kind: 'term'}) WHERE r.kg_key IS NOT NULL
MATCH (:Term {kg_key: r.x})<-[s:SEED]-(:Term) WHERE s.excluded IS NULL SET s.excluded = 'rejected';
MATCH (r:Rejection {kind: 'pair'}) WHERE r.kg_key IS NOT NULL
MATCH (x:Term {kg_key: r.x})-[s:SEED]->(y:Term)
WHERE y.kg_key = r.y AND s.relation = r.relation
SET s.excluded = 'rejected';
MATCH (r:Rejection {kind: 'pair'}) WHERE r.kg_key IS NOT NULL
MATCH (x:Term {kg_key: r.x})-[o:OCCURRENCE]-(y:Term)
WHERE y.kg_key = r.y
WITH r.relation AS relation, x.kg_key AS head, y.kg_key AS tail, o.pattern AS pattern, o.surface AS surface
MATCH (p:SeedPattern)
WHERE p.relation = relation AND p.pattern = pattern AND p.kg_key IS NOT NULL
WITH DISTINCT head, tail, pattern, surface,
     CASE p.x_slot WHEN 1 THEN head ELSE tail END AS first
UNWIND [head, tail] AS start
MATCH (a:Term {kg_key: start})-[m:MENTION]->(b:Term)
WHERE b.kg_key IN [head, tail] AND m.form IS NOT NULL AND m.excluded IS NULL
  AND (m.pattern = surface OR (m.pattern = pattern AND start = first))
SET m.excluded = 'rejected';
MATCH (r:Rejection {kind: 'pair'}) WHERE r.kg_key IS NOT NULL
MATCH (x:Term {kg_key: r.x})-[m:MENTION {form: 'general'}]->(y:Term)
WHERE y.kg_key = r.y AND m.pattern = '_ [' + coalesce(r.relation, '') + '] _' AND m.excluded IS NULL
SET m.excluded = 'rejected';
