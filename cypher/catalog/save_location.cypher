// Record where a source has been loaded from.  $name $location
MATCH (s:Source {kg_key: $name})
SET s.location = $location
