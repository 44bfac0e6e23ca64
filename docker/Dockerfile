# Build from the project's root: docker build -f docker/Dockerfile -t crownfire .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages server web image
COPY . .
RUN scripts/build --no-client --web && docker/assemble /image

FROM scratch
COPY --from=build /image /
ENV PATH=/usr/local/bin:/usr/bin CROWNFIRE_DATA=/data CROWNFIRE_HTTP_BIND=0.0.0.0
USER 10001:10001
VOLUME /data
EXPOSE 8448/udp 8448/tcp 8449/tcp
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s CMD ["crownfire-health"]
ENTRYPOINT ["crownfire-server"]
