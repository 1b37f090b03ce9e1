// The pairs of terms that the user keeps apart.
MATCH (r:Rejection {kind: 'merge'})
WHERE r.kg_key IS NOT NULL
RETURN r.x AS x, r.y AS y
