# docker compose -f docker/compose.yaml up --build
name: fourline

x-replica: &replica
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    # Only nginx can reach the replicas, from one of the ranges that Docker and Podman use.
    FOURLINE_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
  mem_limit: 512m # the server fits its threads and connections to this
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 15s # longer than the request timeout, which bounds the drain
  logging:
    driver: local # rotates, unlike the default

services:
  # Named one by one, so that each can be restarted while the other serves.
  fourline-1: *replica
  fourline-2: *replica

  nginx:
    image: nginx:stable-alpine
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      fourline-1: { condition: service_healthy }
      fourline-2: { condition: service_healthy }
    restart: unless-stopped
    logging:
      driver: local
