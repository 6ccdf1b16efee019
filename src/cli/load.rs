//! `laststick load`.

use std::io::{self, Write};
use std::process::ExitCode;

use tokio::runtime::Builder;

use crate::load::{self, Plan};
use crate::tcp::raise_open_file_limit;

pub(super) fn run(plan: Plan) -> anyhow::Result<ExitCode> {
    if let Some(conflict) = plan.conflict() {
        super::refuse_flags(conflict);
    }
    raise_open_file_limit();
    let json = plan.json;
    // One thread, which leaves the other cores to a server on the same machine.
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let (passed, object, prose) = match plan.class {
        Some(size) => {
            let _ = writeln!(
                io::stderr(),
                "Joining {} simulated pupils. Press Ctrl-C to stop.",
                size.0
            );
            let summary = runtime.block_on(load::rehearse(plan, size.0));
            (summary.passed(), summary.to_json(), summary.to_string())
        }
        None => {
            let report = runtime.block_on(load::run(plan));
            (report.passed(), report.to_json(), report.to_string())
        }
    };
    // A name look-up that timed out must not hold up the exit.
    runtime.shutdown_background();
    super::print(if json { format!("{object:#}\n") } else { prose });
    Ok(ExitCode::from(u8::from(!passed)))
}
