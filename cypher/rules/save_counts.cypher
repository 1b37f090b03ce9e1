// Record how many pairs rules generate.  $rules, a list of key and generated
UNWIND $rules AS row
MATCH (r:Rule {kg_key: row.key})
SET r.generated = row.generated
