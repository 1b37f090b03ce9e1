// The documents of these $keys.
UNWIND $keys AS key
MATCH (d:Document {kg_key: key})
RETURN key, d.name AS name, d.title AS title
