# Counterturn on a durable Redis. See docs/hosting.md.
services:
  server:
    build: .
    command: serve --host 0.0.0.0 --port 8000 --redis redis://redis:6379 --no-browser --data /data
    environment:
      - COUNTERTURN_HOST_KEY # if unset, one is made on first start and kept
    ports:
      - "${COUNTERTURN_BIND:-127.0.0.1}:8000:8000"
    volumes:
      - server:/data
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  # It has no password, so it publishes no port: only the server reaches it.
  redis:
    image: redis:7.4-alpine
    # Each entry is on disk before it is acknowledged, and no stream is ever evicted.
    command: redis-server --appendonly yes --appendfsync always --no-appendfsync-on-rewrite no --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      retries: 12
    restart: unless-stopped

volumes:
  redis:
  server:
