// Turns the tables of format 2 into those of format 3. A server declares no tables.
CREATE REL TABLE PREMISE(
    FROM Term TO Term, relation STRING, type INT64, rule STRING, meaning INT64, score DOUBLE,
    trust DOUBLE, alone BOOLEAN);
CREATE REL TABLE BRIDGE(FROM Term TO Term, relation STRING, type INT64, meaning INT64, score DOUBLE);
CREATE NODE TABLE Setting(kg_key STRING PRIMARY KEY, state STRING);
ALTER TABLE `Table` ADD sql_namespace STRING;
