//! What the server costs, as ratios to a bare event loop and to Redis within one run.
//!
//! `cargo bench` runs every part; `cargo bench -- moves churn` runs some. Linux only: it pins
//! processes with `taskset` and reads their CPU time and memory from `/proc`.

mod bare;
mod client;
mod dialect;
mod driver;
mod parts;
mod process;
mod rounds;
mod target;

use anyhow::{Context, Result, ensure};

use process::is_installed;

fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["as-bare-loop"] => return bare::serve(),
        ["as-client", dialect, address, connections] => {
            return driver::obey(dialect.parse()?, address.parse()?, connections.parse()?);
        }
        _ if !args.iter().any(|arg| arg == "--bench") => return Ok(()),
        _ => {}
    }
    ensure!(
        is_installed("taskset"),
        "this benchmark needs Linux and its taskset"
    );
    ensure!(
        std::thread::available_parallelism()?.get() >= 2,
        "this benchmark needs two cores"
    );
    if !is_installed("redis-server") {
        println!("redis-server is not installed, so its figures are left out");
    }
    let everything = args.iter().all(|arg| arg.starts_with("--"));
    for &(name, part) in parts::ALL {
        if everything || args.iter().any(|arg| arg == name) {
            part().context(name)?;
        }
    }
    Ok(())
}
