"""The rows of tables, as text, from files, dumps and live databases. Nothing here writes."""
