// Remove a convention that the user set.  $key
MATCH (c:GivenConvention {kg_key: $key})
DELETE c
