//! `laststick serve`.

use std::io;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::builder::BoolishValueParser;
use tokio::runtime::{Builder, Runtime};

use super::Files;
use super::directions::directions;
use super::logging::{Log, write_or_give_up};
use super::signals::{drain_signal, stop_signal};
use super::teachers_page;
use crate::assembly::Server;
use crate::config::{
    Address, AddressOrOff, Config, ConfigError, Count, HostKey, LogFormat, StoreUrl, Threads,
};
use crate::server::on_every_interface;

/// A download that is being put together gets this long to end and delete its temporary file.
const LONGEST_CLEANUP: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub(super) struct Flags {
    #[command(flatten)]
    files: Files,
    /// Where nc and telnet connect [default: 127.0.0.1:2323]
    #[arg(long, value_name = "ADDR", env = "LASTSTICK_LISTEN")]
    listen: Option<Address>,
    /// Where browsers connect, or off [default: 127.0.0.1:8023]
    #[arg(long, value_name = "ADDR", env = "LASTSTICK_WEB_LISTEN")]
    web_listen: Option<AddressOrOff>,
    /// Let other machines on the network in
    #[arg(long, env = "LASTSTICK_LAN", value_parser = BoolishValueParser::new())]
    lan: bool,
    /// Open the teacher's page, which has a button to let the class in
    #[arg(long, env = "LASTSTICK_OPEN", value_parser = BoolishValueParser::new())]
    pub(super) open: bool,
    /// Start each connection at the prompt, without the rules
    #[arg(long, env = "LASTSTICK_NO_BANNER", value_parser = BoolishValueParser::new())]
    no_banner: bool,
    /// The most players at once [default: what the open-file limit allows]
    #[arg(long, value_name = "N", env = "LASTSTICK_MAX_CONNECTIONS")]
    max_connections: Option<Count>,
    /// Worker threads [default: one per core]
    #[arg(long, value_name = "N", env = "LASTSTICK_THREADS")]
    threads: Option<Threads>,
    /// The key to the teacher's page [default: random, kept with the data]
    #[arg(
        long,
        value_name = "KEY",
        env = "LASTSTICK_HOST_KEY",
        hide_env_values = true
    )]
    host_key: Option<HostKey>,
    /// Share one scoreboard with every server that uses this Valkey or Redis, as in redis://HOST:PORT
    #[arg(
        long,
        value_name = "URL",
        env = "LASTSTICK_SCOREBOARD",
        hide_env_values = true
    )]
    scoreboard: Option<StoreUrl>,
    /// Require a balancer's PROXY header on the game's port, and take the client's address from it
    #[arg(long, env = "LASTSTICK_PROXY_PROTOCOL", value_parser = BoolishValueParser::new())]
    proxy_protocol: bool,
    /// How to write logs; RUST_LOG chooses how much [default: text]
    #[arg(long, value_name = "FORMAT", env = "LASTSTICK_LOG_FORMAT")]
    log_format: Option<LogFormat>,
}

impl Flags {
    fn into_config(self) -> Result<Config, ConfigError> {
        let mut settings = self.files.settings()?;
        let server = &mut settings.server;
        server.listen = self.listen.unwrap_or(server.listen);
        server.banner &= !self.no_banner;
        server.max_connections = self.max_connections.or(server.max_connections);
        server.threads = self.threads.or(server.threads);
        server.proxy_protocol |= self.proxy_protocol;
        settings.scoreboard.url = self.scoreboard.or(settings.scoreboard.url);
        settings.log.format = self.log_format.unwrap_or(settings.log.format);
        settings.web.listen = self.web_listen.unwrap_or(settings.web.listen);
        settings.host_key = self.host_key;
        settings.opens_page = self.open;
        if self.lan {
            take_every_interface(&mut server.listen.0);
            settings
                .web
                .listen
                .0
                .iter_mut()
                .for_each(take_every_interface);
        }
        Ok(Config(settings))
    }
}

fn take_every_interface(address: &mut SocketAddr) {
    *address = on_every_interface(*address);
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let config = flags.into_config()?;
    // Declared before the runtime, the log outlives it and takes its last lines.
    let _log = Log::start(config.0.log.format);
    let runtime = runtime(config.0.server.threads).context("cannot start the worker threads")?;
    // Signals are caught before the address is printed, so that no early one kills the process.
    let (drain, stop) = runtime
        .block_on(async { io::Result::Ok((drain_signal()?, stop_signal()?)) })
        .context("cannot listen for signals")?;
    let server = match runtime.block_on(Server::bind(config.clone())) {
        Ok(server) => server,
        Err(error) => return teachers_page::open_that_of_running_server(&config.0, error),
    };
    let directions = directions(&server);
    write_or_give_up(|| super::print(directions));
    teachers_page::open_if_asked(&config.0, &server);
    // On a worker thread, accepting hands over connections without crossing threads.
    let ended = runtime.block_on(runtime.spawn(server.run_until(drain, stop)));
    // Dropping the runtime would wait for ever for a job that is stuck on the disk.
    runtime.shutdown_timeout(LONGEST_CLEANUP);
    ended??;
    Ok(ExitCode::SUCCESS)
}

fn runtime(threads: Option<Threads>) -> io::Result<Runtime> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let mut builder = match threads.map_or_else(cores, Count::get) {
        1 => Builder::new_current_thread(),
        threads => {
            let mut builder = Builder::new_multi_thread();
            // The queues take turns. If either came first, under full load the other's tasks would
            // wait for seconds.
            builder.worker_threads(threads).global_queue_interval(2);
            builder
        }
    };
    // With small batches, a connection's memory is still cached when its task runs, and those who
    // wait do so in the system's own queue, which is fair.
    builder.max_io_events_per_tick(32).enable_all().build()
}
