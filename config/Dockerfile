# From the top of the checkout:
#
#     docker build -f config/Dockerfile -t laststick .
#     docker run -p 2323:2323 -p 8023:8023 -v laststick:/data --stop-timeout 150 laststick

FROM rust:1-bookworm AS build
WORKDIR /source
COPY Cargo.toml Cargo.lock README.md ./
COPY benches benches
COPY config config
COPY src src
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN useradd --uid 10001 --no-create-home laststick \
    && install -d -o laststick -m 700 /data
COPY --from=build /source/target/release/laststick /usr/local/bin/
COPY config/server.toml /etc/laststick/
ENV LASTSTICK_CONFIG=/etc/laststick/server.toml LASTSTICK_DATA=/data/laststick.db
USER 10001
VOLUME /data
EXPOSE 2323 8023
ENTRYPOINT ["/usr/local/bin/laststick"]
