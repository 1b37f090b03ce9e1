# A Neo4j server for kg:  export NEO4J_PASSWORD=…  &&  docker compose up --wait
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    ports:
      - "127.0.0.1:7474:7474" # Neo4j Browser
      - "127.0.0.1:7687:7687" # Bolt
    environment:
      # The image refuses a password that holds a slash, and writes it to its log.
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of 8 or more characters with no slash}"
      NEO4J_server_memory_heap_initial__size: "${KG_NEO4J_HEAP:-4g}"
      NEO4J_server_memory_heap_max__size: "${KG_NEO4J_HEAP:-4g}"
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD-SHELL", "wget -q -O /dev/null http://localhost:7474"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 60s

volumes:
  data:
