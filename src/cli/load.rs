//! `laststick load`.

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
    let report = runtime.block_on(load::run(plan));
    // A name look-up that timed out must not hold up the exit.
    runtime.shutdown_background();
    super::print(if json {
        format!("{:#}\n", report.to_json())
    } else {
        report.to_string()
    });
    Ok(ExitCode::from(u8::from(!report.passed())))
}
