"""A dictionary for other people and tools: a site, Markdown, dbt, DBML and Mermaid."""
