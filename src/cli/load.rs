//! `laststick load`.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use serde_json::Value;
use tokio::runtime::Builder;

use super::output::{print, refuse_flags};
use super::private_file::refuse_database;
use crate::load::{Plan, Tester};
use crate::open_files;

pub(super) fn run(plan: Plan) -> anyhow::Result<ExitCode> {
    if let Some(conflict) = plan.conflict() {
        refuse_flags(conflict);
    }
    open_files::raise_limit();
    let tester = Tester::new(plan.clone()).and_then(|tester| {
        plan.report.as_deref().map(check_writable).transpose()?;
        Ok(tester)
    });
    let tester = tester.unwrap_or_else(|error| refuse_flags(&format!("{error:#}")));
    let show = |object: Value, prose: String| {
        print(if plan.json {
            format!("{object:#}\n")
        } else {
            prose
        });
    };
    // The load has threads of its own. This one only watches them.
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let passed = runtime.block_on(async {
        if let Some(size) = plan.class {
            let _ = writeln!(
                io::stderr(),
                "Joining {} simulated pupils. Press Ctrl-C to stop.",
                size.0
            );
            let summary = tester.rehearse(size.0).await;
            show(summary.to_json(), summary.to_string());
            return anyhow::Ok(summary.passed());
        }
        let report = tester.run().await?;
        show(report.to_json(), report.to_string());
        if let Some(path) = &plan.report {
            let written = refuse_database(path).and_then(|()| fs::write(path, report.to_html()));
            written.with_context(|| cannot_write(path))?;
        }
        Ok(report.passed())
    });
    // A name look-up that timed out must not hold up the exit.
    runtime.shutdown_background();
    Ok(ExitCode::from(u8::from(!passed?)))
}

/// A long run must not end in a page that cannot be written. An earlier page is kept until then.
fn check_writable(path: &Path) -> anyhow::Result<()> {
    refuse_database(path).with_context(|| cannot_write(path))?;
    let opened = OpenOptions::new().append(true).create(true).open(path);
    opened.map(drop).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write --report {}", path.display())
}
