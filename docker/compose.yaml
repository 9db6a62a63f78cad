# Neo4j with Browser, and lexnet to fill it. See docs/neo4j.md.
name: lexnet

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Choose a password of 8 or more characters, with no slash}
      NEO4J_server_bolt_advertised__address: 127.0.0.1:${BOLT_PORT:-7687}
      NEO4J_server_http_advertised__address: 127.0.0.1:${HTTP_PORT:-7474}
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1500m
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      # Without this policy, Browser calls outside hosts even when telemetry is off.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;
        font-src 'self' data:;
        connect-src 'self' ws://127.0.0.1:${BOLT_PORT:-7687} ws://localhost:${BOLT_PORT:-7687};
        frame-ancestors 'none'
    ports:
      - 127.0.0.1:${BOLT_PORT:-7687}:7687
      - 127.0.0.1:${HTTP_PORT:-7474}:7474
    volumes:
      - neo4j-data:/data
      - neo4j-logs:/logs
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 2m
    # Neo4j writes a checkpoint as it stops, which can outlast Docker's usual 10 s.
    stop_grace_period: 1m

  lexnet:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # A command and no server, so `up` leaves it out: docker compose run --rm lexnet ARGUMENTS
    profiles: [command]
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      LEXNET_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Choose a password of 8 or more characters, with no slash}
    volumes:
      - network:/data
      - type: bind
        source: ${CORPUS:-../docs/sample}
        target: /corpus
        read_only: true

volumes:
  neo4j-data:
  neo4j-logs:
  network:
