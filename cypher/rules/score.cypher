// Give rules their scores.
// kg query --file cypher/rules/score.cypher --write
//   --param 'rules=[{"key": "KEY", "score": 0.5}]'
UNWIND $rules AS row
MATCH (r:Rule {kg_key: row.key})
SET r.score = row.score
