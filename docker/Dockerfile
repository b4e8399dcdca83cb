# From the top of the project: docker build -f docker/Dockerfile -t fourline .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        autoconf automake gcc libc6-dev libcjson-dev libmicrohttpd-dev libtool make pkg-config
WORKDIR /source
COPY . .
RUN autoreconf --install \
    && ./configure --prefix=/usr \
    && make -j "$(nproc)" \
    && make install-strip DESTDIR=/staged

# Debian has no static cJSON, so the image holds the server and just the libraries that it loads.
RUN install -D /staged/usr/bin/fourlined /image/usr/bin/fourlined \
    && for library in $(ldd /image/usr/bin/fourlined | grep -o '/[^ ]*'); do \
        install -D "$library" "/image$library" || exit 1; \
    done

FROM scratch
COPY --from=build /image /
USER 65532:65532
ENV FOURLINE_HOST=*
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s \
    CMD ["/usr/bin/fourlined", "--health-check"]
ENTRYPOINT ["/usr/bin/fourlined"]
