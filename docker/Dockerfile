# Build from the project's root: docker build -f docker/Dockerfile -t crownfire .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages server
COPY . .
RUN scripts/build --no-client && cmake --install build --prefix /out --strip

FROM ${BASE}
# /data is open to all, like /tmp, so that a new volume suits whichever user the host picks.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libcjson1 libcurl4 libenet7 libmicrohttpd12 libpng16-16 libsodium23 libutf8proc2 libuv1 \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && install -d -m 1777 /data /data/levels
COPY --from=build /out /usr/local
ENV CROWNFIRE_DATA=/data
USER 10001:10001
VOLUME /data
EXPOSE 8448/udp
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s CMD ["crownfire-health"]
COPY docker/health /usr/local/bin/crownfire-health
ENTRYPOINT ["crownfire-server"]
