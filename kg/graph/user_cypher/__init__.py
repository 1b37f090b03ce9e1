"""Cypher that a user types, with Neo4j's answer on either engine.

Ladybug stores the graph, but answers some ordinary queries wrongly. So a user's statement runs on
ArcadeDB, over a copy of the tables that it can reach, and what it changes is written back.
"""
