# From the top of the project: docker build -f docker/Dockerfile -t fourline .
ARG BASE=debian:trixie-slim

FROM ${BASE} AS build
# Node only bundles the API's reference, which the server then holds.
RUN apt-get update \
    && apt-get install -y --no-install-recommends autoconf automake ca-certificates gcc \
        libc6-dev libcjson-dev libmicrohttpd-dev libtool make nodejs npm pkg-config
WORKDIR /source
COPY . .
ENV npm_config_omit=dev
RUN autoreconf --install \
    && ./configure --enable-reference --disable-dependency-tracking CFLAGS=-O2 LDFLAGS=-s \
    && make -j "$(nproc)" fourlined \
    && sh docker/collect-files /image

FROM scratch
# The release workflow adds the version, the revision, the source and the date.
LABEL org.opencontainers.image.title="fourline" \
    org.opencontainers.image.description="Solves the sliding four-in-a-row puzzle over HTTP"
COPY --from=build /image /
USER 65532:65532
ENV FOURLINE_HOST=*
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s \
    CMD ["/usr/bin/fourlined", "--health-check"]
ENTRYPOINT ["/usr/bin/fourlined"]
