// How much each of the $terms says, and in how many sentences it stands. NULL if only a file has it.
UNWIND $terms AS name
MATCH (t:Term {kg_key: name})
RETURN name, t.weight AS weight, t.frequency AS frequency
