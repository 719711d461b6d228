# docker compose -f docker/compose.yaml run --rm terraform
name: squall-example

services:
  squall:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [--scenario, /example/scenario.yaml]
    volumes:
      - ./example:/example:ro

  terraform:
    image: hashicorp/terraform:1.15.5
    depends_on:
      squall:
        condition: service_healthy
    environment:
      TF_VAR_endpoint: http://squall:4566
    volumes:
      - ./example:/example:ro
    # In a copy, so that no state outlives the server.
    working_dir: /work
    entrypoint: [sh, -ec]
    command:
      - |
        cp /example/*.tf .
        terraform init -input=false
        terraform apply -input=false -auto-approve
