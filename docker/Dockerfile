# From the top of the checkout:
#   docker build -f docker/Dockerfile -t squall .
#   docker build -f docker/Dockerfile -t squall-run --target run .
ARG BASE_IMAGE=debian:bookworm-slim
ARG TERRAFORM_IMAGE=hashicorp/terraform:1.15.5
# A stage or an image that has squall installed below /usr/local.
ARG SQUALL_IMAGE=build

FROM ${BASE_IMAGE} AS build
COPY . /src
RUN /src/scripts/install /usr/local

FROM ${SQUALL_IMAGE} AS installed
FROM ${TERRAFORM_IMAGE} AS terraform

# On glibc, because a provider built from a branch usually links to it.
FROM ${BASE_IMAGE} AS run
COPY --from=terraform /bin/terraform /usr/local/bin/terraform
COPY --from=terraform /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=installed /usr/local/bin/squall /usr/local/bin/squall
COPY --from=installed /usr/local/share/squall /usr/local/share/squall
COPY --from=installed /usr/local/share/doc/squall /usr/local/share/doc/squall
# Any user may write there, so --user works too.
ENV HOME=/tmp
USER 65532:65532
WORKDIR /work
ENTRYPOINT ["/usr/local/bin/squall"]
CMD ["run", "."]

FROM scratch AS serve
COPY --from=installed /usr/local/bin/squall /usr/local/bin/squall
COPY --from=installed /usr/local/share/doc/squall /usr/local/share/doc/squall
USER 65532:65532
EXPOSE 4566
HEALTHCHECK --interval=2s --timeout=10s CMD ["/usr/local/bin/squall", "health"]
ENTRYPOINT ["/usr/local/bin/squall", "serve", "--host", "0.0.0.0"]
