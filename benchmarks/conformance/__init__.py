"""Whether a user's Cypher gets Neo4j's answer on the embedded engine."""
