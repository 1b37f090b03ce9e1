// Remove the statements with a side that has no name.
MATCH (f:Fragment) WHERE f.kg_key IS NOT NULL DELETE f
