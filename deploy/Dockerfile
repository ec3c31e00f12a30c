# A server with one game. From the root of the checkout, on Debian 12:
#
#   ./run packages
#   build/release/bin/tactus pack games/platformer -o build/release/packages/game.tpk
#   docker build -f deploy/Dockerfile -t my-game-server build/release/packages
#   docker run -p 7460:7460/udp -p 7461:7461/udp -p 7461:7461/tcp -v tactus:/var/lib/tactus my-game-server
#
# To let players open rooms, add -e TACTUS_MAX_ROOMS=16.
# To serve the game's page too, run `./run ports web` first, and add -e TACTUS_NO_PAGE=false.
FROM debian:12-slim

COPY tactus_*.deb tactus-server_*.deb /tmp/packages/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/packages/*.deb \
    && rm -rf /tmp/packages /var/lib/apt/lists/* \
    && useradd --uid 7460 --home-dir /var/lib/tactus --create-home tactus
COPY game.tpk /srv/game.tpk

# The key, the bans, the saves and the admin socket go in /var/lib/tactus.
ENV XDG_STATE_HOME=/var/lib \
    TACTUS_GAME=/srv/game.tpk \
    TACTUS_BIND=0.0.0.0 \
    TACTUS_WEB=7461 \
    TACTUS_NO_PAGE=true \
    TACTUS_LOG_FORMAT=json
USER 7460
VOLUME /var/lib/tactus
WORKDIR /var/lib/tactus
EXPOSE 7460/udp 7461/udp 7461/tcp
HEALTHCHECK CMD ["tactus", "status", "127.0.0.1:7460"]
ENTRYPOINT ["tactus-server"]
