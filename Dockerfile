FROM debian:12-slim AS build
WORKDIR /src
COPY scripts/packages.txt scripts/install.sh scripts/
RUN scripts/install.sh build runtime
COPY . .
# For building behind a mirror, and one with certificates of its own.
ARG NPM_CONFIG_REGISTRY
ARG NODE_EXTRA_CA_CERTS
RUN scripts/install_npm.sh \
 || { rm -rf client-sdk/*/node_modules; echo "WARNING: npm failed, so this image will have no viewer." >&2; }
# The compiler cache outlasts a build. `./dev image` mounts the machine's own instead, and passes the flags that fill it.
ARG CCACHE_DIR=/var/cache/ccache
ARG CCACHE_MAXSIZE=5G
ARG CMAKE_FLAGS
RUN --mount=type=cache,target=/var/cache/ccache \
    export CCACHE_BASEDIR=/src CCACHE_NOHASHDIR=1 \
 && cmake -B build -G Ninja -DHEARSAY_TESTS=OFF $CMAKE_FLAGS \
 && cmake --build build --target hearsay --parallel "$(nproc)"
RUN deploy/image/make_root.sh build/hearsay /image

FROM scratch
COPY --from=build /image/ /
ENV PATH=/usr/local/bin:/usr/bin:/bin
RUN chown 10001:10001 /data /var/lib/hearsay
USER 10001:10001
WORKDIR /data
# The only place that the server writes to.
VOLUME /var/lib/hearsay
# Listening beyond loopback needs a secret: mount one, and name it in HEARSAY_SECRET_FILE.
ENV HEARSAY_LISTEN=0.0.0.0:7777 HEARSAY_HTTP=0.0.0.0:7780
EXPOSE 7777 7780
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s CMD ["hearsay", "health"]
ENTRYPOINT ["hearsay"]
CMD ["serve", "--data", "/var/lib/hearsay/world"]
