# Two nodes on a durable Redis, behind a proxy. See docs/operating.md.
x-node: &node
  build: .
  command: serve --host 0.0.0.0 --port 8000 --redis redis://redis:6379 --no-browser --data /data
  user: "10001"
  environment:
    - COUNTERTURN_HOST_KEY # if unset, one is made on first start and kept
    - FORWARDED_ALLOW_IPS=* # only the proxy reaches a node, so its word on a client's address and scheme is taken
  volumes:
    - server:/data
  healthcheck:
    test: ["CMD", "python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
    interval: 5s
    timeout: 5s
    retries: 12
  stop_grace_period: 15s
  restart: unless-stopped

services:
  proxy:
    image: caddy:2-alpine
    command: caddy run --config /etc/caddy/Caddyfile --adapter caddyfile
    environment:
      - COUNTERTURN_DOMAIN=${COUNTERTURN_DOMAIN:-localhost}
    ports:
      - "${COUNTERTURN_BIND:-127.0.0.1}:8000:8000"
      - "${COUNTERTURN_TLS_BIND:-127.0.0.1:8443}:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - proxy:/data
    healthcheck:
      test: ["CMD", "wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8000/healthz"]
      interval: 10s
      timeout: 8s
      retries: 6
    depends_on:
      node-b:
        condition: service_healthy
    restart: unless-stopped

  node-a:
    <<: *node
    depends_on:
      redis:
        condition: service_healthy

  # It starts second, and so finds the host key that the first has made.
  node-b:
    <<: *node
    depends_on:
      node-a:
        condition: service_healthy

  # It has no password, so it publishes no port.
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
  proxy:
  redis:
  server:
