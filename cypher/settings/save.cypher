// Give the setting $name the $state.
MERGE (s:Setting {kg_key: $name}) SET s.state = $state
