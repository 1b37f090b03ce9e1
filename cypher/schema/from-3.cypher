// Turns the tables of format 3 into those of format 4. A server declares no tables.
CREATE REL TABLE KIND_OF(FROM Term TO Term);
