// Record how many pairs rules generate.
// kg query --file cypher/rules/save_counts.cypher --write
//   --param 'rules=[{"key": "KEY", "generated": 12}]'
UNWIND $rules AS row
MATCH (r:Rule {kg_key: row.key})
SET r.generated = row.generated
