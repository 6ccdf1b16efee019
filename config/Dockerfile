# From the top of the checkout:
#
#     docker build -f config/Dockerfile -t laststick .
#     docker run -d --name laststick -p 2323:2323 -p 8023:8023 -v laststick:/data --stop-timeout 150 \
#         -e LASTSTICK_PUBLIC_URL=http://nim.example.org:8023/ \
#         -e LASTSTICK_TERMINAL_ADDRESS=nim.example.org:2323 laststick
#     docker exec laststick laststick key    # shows the teacher's link
#
# For nim.example.org, put the name or address of the machine that runs Docker. The board and the
# cards show it, since the container's own address is of no use to pupils.

FROM rust:1-bookworm AS build
WORKDIR /source
COPY Cargo.toml Cargo.lock README.md ./
COPY benches benches
COPY config config
COPY examples examples
COPY src src
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN useradd --uid 10001 --no-create-home laststick \
    && install -d -o laststick -m 700 /data
COPY --from=build /source/target/release/laststick /usr/local/bin/
COPY config/server.toml /etc/laststick/
ENV LASTSTICK_CONFIG=/etc/laststick/server.toml LASTSTICK_DATA=/data/laststick.db
# The teacher's key stays out of `docker logs`.
ENV LASTSTICK_HIDE_KEY=true
USER 10001
VOLUME /data
EXPOSE 2323 8023
ENTRYPOINT ["/usr/local/bin/laststick"]
