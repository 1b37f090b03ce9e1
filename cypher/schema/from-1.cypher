// Turns the tables of format 1 into those of format 2. A server declares no tables.
ALTER TABLE Term ADD synset STRING;
ALTER TABLE Term ADD probability DOUBLE;
ALTER TABLE Class ADD synset STRING;
ALTER TABLE OCCURRENCE ADD first_synset STRING;
ALTER TABLE OCCURRENCE ADD second_synset STRING;
ALTER TABLE OCCURRENCE ADD first_meaning INT64;
ALTER TABLE OCCURRENCE ADD second_meaning INT64;
ALTER TABLE MENTION ADD first_meaning INT64;
ALTER TABLE MENTION ADD second_meaning INT64;
ALTER TABLE SEED ADD first_meaning INT64;
ALTER TABLE SEED ADD second_meaning INT64;
