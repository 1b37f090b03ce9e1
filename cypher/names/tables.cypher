// The tables of a schema.  $name
MATCH (:Source {kg_key: $name})-[:HAS_TABLE]->(t:`Table`)
RETURN t.kg_key AS key, t.name AS name, t.description AS description, t.namespace AS namespace,
       coalesce(t.sql_namespace, '') AS sql_namespace, t.bare AS bare, t.inferred AS inferred,
       t.declared_keys AS declared_keys
ORDER BY t.position
