# The command with the compilers, for marking a class. docs/teachers.md shows how to run it.
# From the top of the project: docker build -f docker/mark.Dockerfile -t fourline-mark .
ARG BASE=debian:bookworm-slim

FROM ${BASE}
ARG LANGUAGES="g++ python3 default-jdk-headless"
# Java's package fails without this folder, which slim images leave out.
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && apt-get install -y --no-install-recommends \
        autoconf automake gcc libc6-dev libcjson-dev libtool make pkg-config ${LANGUAGES}
WORKDIR /source
COPY . .
RUN autoreconf --install \
    && ./configure --disable-server \
    && make -j "$(nproc)" fourline \
    && install fourline /usr/bin
USER 65532:65532
WORKDIR /tmp
ENTRYPOINT ["fourline", "mark", "/class", "--out", "/marks"]
