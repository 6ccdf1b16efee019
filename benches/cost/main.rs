//! What the server costs, as ratios within one run, each beside its target.
//!
//! `cargo bench` runs every part; `cargo bench -- class churn` runs some. Linux only: it pins
//! processes with `taskset` and reads their CPU time and memory from `/proc`.
//!
//! Two environment variables each take the path of a laststick binary:
//!
//! - `BINARY_UNDER_TEST` is measured in place of the one that Cargo has built, for example to
//!   measure a release archive.
//! - `BASELINE` takes its turn in the same rounds of the `moves` and `threads` parts. They then
//!   print "CPU per move, to the baseline", whose target is at most 1.06.

mod bare;
mod browser;
mod client;
#[path = "../../tests/server/support/costly_lists.rs"]
mod costly_lists;
mod data_file;
mod dialect;
mod driver;
mod flood;
mod frames;
#[path = "../../tests/server/support/json_client.rs"]
mod json_client;
mod order;
mod parts;
mod probe;
mod process;
mod pupil;
mod report;
mod rounds;
mod target;

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use process::{CLIENT_CORE, is_installed, pin_this_process};

fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let args: Vec<String> = std::env::args().skip(1).collect();
    let mut args: Vec<&str> = args.iter().map(String::as_str).collect();
    match args[..] {
        ["as-bare-loop"] => bare::serve(),
        ["as-client", dialect, address, connections] => {
            driver::run(dialect.parse()?, address.parse()?, connections.parse()?)
        }
        // `cargo test --all-targets` runs this program too, without the flag.
        _ if !args.contains(&"--bench") => Ok(()),
        _ => {
            args.retain(|arg| !arg.starts_with("--"));
            run_parts(&args)
        }
    }
}

/// With no words, every part runs.
fn run_parts(words: &[&str]) -> Result<()> {
    for word in words {
        let known = parts::ALL.iter().flat_map(|part| [part.group, part.name]);
        ensure!(
            known.clone().contains(word),
            "there is no part {word:?}. Choose from: {}",
            known.unique().join(", ")
        );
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
    // The probe and the browsers run in this process, and must keep off the servers' core.
    pin_this_process(CLIENT_CORE)?;
    for part in parts::ALL {
        if words.is_empty() || words.iter().any(|word| part.answers_to(word)) {
            let start = Instant::now();
            (part.run)().context(part.name)?;
            println!("({} took {:.0?})\n", part.name, start.elapsed());
        }
    }
    Ok(())
}
