//! `laststick serve`.

use std::io;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::builder::BoolishValueParser;
use tokio::runtime::{Builder, Runtime};

use super::config_file::ConfigFile;

use super::logging::{Log, write_or_give_up};
use super::output::print;
use super::signals::{drain_signal, stop_signal};
use super::{classroom, cluster};
use crate::assembly::Server;
use crate::config::{Address, Config, ConfigError, Count, LogFormat, Threads};
use crate::server::on_every_interface;

/// A download that is being put together gets this long to end and delete its temporary file.
const LONGEST_CLEANUP: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub(super) struct Flags {
    #[command(flatten)]
    config: ConfigFile,
    /// Where nc and telnet connect [default: 127.0.0.1:2323]
    #[arg(long, value_name = "ADDR", env = "LASTSTICK_LISTEN")]
    listen: Option<Address>,
    /// Let other machines on the network in
    #[arg(long, env = "LASTSTICK_LAN", value_parser = BoolishValueParser::new())]
    lan: bool,
    #[command(flatten)]
    classroom: classroom::Flags,
    /// Start each connection at the prompt, without the rules
    #[arg(long, env = "LASTSTICK_NO_BANNER", value_parser = BoolishValueParser::new())]
    no_banner: bool,
    /// The most players at once [default: what the open-file limit allows]
    #[arg(long, value_name = "N", env = "LASTSTICK_MAX_CONNECTIONS")]
    max_connections: Option<Count>,
    /// Worker threads [default: one per core]
    #[arg(long, value_name = "N", env = "LASTSTICK_THREADS")]
    threads: Option<Threads>,
    #[command(flatten)]
    cluster: cluster::Flags,
    /// Require a balancer's PROXY header on the game's port, and take the client's address from it
    #[arg(long, env = "LASTSTICK_PROXY_PROTOCOL", value_parser = BoolishValueParser::new())]
    proxy_protocol: bool,
    /// How to write logs; RUST_LOG chooses how much [default: text]
    #[arg(long, value_name = "FORMAT", env = "LASTSTICK_LOG_FORMAT")]
    log_format: Option<LogFormat>,
}

impl Flags {
    fn into_config(self, is_double_click: bool) -> Result<Config, ConfigError> {
        let mut settings = self.config.read()?;
        let server = &mut settings.server;
        server.listen = self.listen.unwrap_or(server.listen);
        server.banner &= !self.no_banner;
        server.max_connections = self.max_connections.or(server.max_connections);
        server.threads = self.threads.or(server.threads);
        server.proxy_protocol |= self.proxy_protocol;
        if self.lan {
            server.listen.0 = on_every_interface(server.listen.0);
        }
        settings.log.format = self.log_format.unwrap_or(settings.log.format);
        self.classroom
            .apply(&mut settings, self.lan, is_double_click);
        self.cluster.apply(&mut settings);
        Ok(Config(settings))
    }
}

pub(super) fn run(flags: Flags, is_double_click: bool) -> anyhow::Result<ExitCode> {
    let config = flags.into_config(is_double_click)?;
    // Declared before the runtime, the log outlives it and takes its last lines.
    let _log = Log::start(config.0.log.format);
    let runtime = runtime(config.0.server.threads).context("cannot start the worker threads")?;
    // Signals are caught before the address is printed, so that no early one kills the process.
    let (drain, stop) = runtime
        .block_on(async { io::Result::Ok((drain_signal()?, stop_signal()?)) })
        .context("cannot listen for signals")?;
    let server = match runtime.block_on(Server::bind(config.clone())) {
        Ok(server) => server,
        Err(error) => return classroom::open_that_of_running_server(&config.0, error),
    };
    let directions = classroom::directions(&config.0, &server).to_string();
    write_or_give_up(|| print(directions));
    classroom::open_if_asked(&config.0, &server);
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
