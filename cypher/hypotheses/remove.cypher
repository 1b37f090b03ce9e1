// Remove the hypotheses of $relations.
MATCH (x:Term)-[h:HYPOTHESIS]->(:Term) WHERE x.kg_key IS NOT NULL AND h.relation IN $relations DELETE h
