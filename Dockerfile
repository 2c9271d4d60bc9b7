FROM debian:12-slim AS build
WORKDIR /src
COPY scripts/packages.txt scripts/install.sh scripts/
RUN scripts/install.sh build
COPY . .
# For building behind a mirror, and one with certificates of its own.
ARG NPM_CONFIG_REGISTRY
ARG NODE_EXTRA_CA_CERTS
RUN scripts/install_npm.sh \
 || { rm -rf client-sdk/*/node_modules; echo "WARNING: npm failed, so this image will have no viewer." >&2; }
RUN cmake -B build -G Ninja -DHEARSAY_TESTS=OFF \
 && cmake --build build --target hearsay \
 && cmake --install build --component server --prefix /opt/hearsay --strip
# The packages that own the shared libraries the program links, so that no second list can fall out of step.
RUN for library in $(objdump -p build/hearsay | awk '$1 == "NEEDED" {print $2}'); do \
      dpkg-query --search "*/$(c++ -print-multiarch)/$library" | cut -d: -f1; \
    done | sort -u > /opt/hearsay/runtime-packages.txt

FROM debian:12-slim
COPY --from=build /opt/hearsay/runtime-packages.txt /tmp/
RUN apt-get update -qq \
 && xargs apt-get install -qq -y --no-install-recommends curl < /tmp/runtime-packages.txt \
 && rm -rf /var/lib/apt/lists/* /tmp/runtime-packages.txt \
 && useradd --uid 10001 --user-group --create-home --home-dir /data hearsay
COPY --from=build /opt/hearsay/bin/hearsay /usr/local/bin/
USER 10001:10001
WORKDIR /data
# Listening beyond loopback needs a secret: mount one, and name it in HEARSAY_SECRET_FILE.
ENV HEARSAY_LISTEN=0.0.0.0:7777 HEARSAY_HTTP=0.0.0.0:7780
EXPOSE 7777 7780
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s \
  CMD curl --fail --silent --noproxy '*' "http://127.0.0.1:${HEARSAY_HTTP##*:}/healthz"
ENTRYPOINT ["hearsay"]
CMD ["serve"]
