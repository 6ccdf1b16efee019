//! `laststick check`, against laststick itself and the programs in `tests/data/programs`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Server, failure, laststick};

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/programs");

fn check(exercise: &str, args: &[&str]) -> Value {
    let output = laststick(&["check", exercise, "--json"])
        .args(args)
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        output.status.code(),
        Some((report["passed"] == false).into())
    );
    report
}

#[track_caller]
fn assert_fails(report: &Value, names: &str) {
    let checks = report["checks"].as_array().unwrap().iter();
    let failed = checks.filter(|check| check["passed"] == false);
    let failed = failed
        .map(|check| check["name"].as_str().unwrap())
        .join(" ");
    assert_eq!(failed, names, "{report:#}");
}

/// The interpreter itself, since a version manager's wrapper makes each start several times slower.
fn python() -> String {
    let asked = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output();
    String::from_utf8(asked.unwrap().stdout)
        .unwrap()
        .trim()
        .to_owned()
}

#[test]
fn laststick_passes_both_exercises_and_the_page_has_their_sentences() {
    let server = Server::start(&[]);
    let folder = TempDir::new().unwrap();
    let results = folder.path().join("results.json");
    let page = include_str!("../../docs/checking.md").replace('`', "");
    for (exercise, marks) in [("sticks", 16), ("candies", 10)] {
        let address = server.address.to_string();
        let report = check(
            exercise,
            &[
                "--connect",
                &address,
                "--gradescope",
                results.to_str().unwrap(),
            ],
        );
        assert_fails(&report, "");
        let uploaded: Value = serde_json::from_slice(&fs::read(&results).unwrap()).unwrap();
        assert_eq!(uploaded["score"], marks);
        assert_eq!(uploaded["tests"].as_array().unwrap().len(), marks);
        for check in report["checks"].as_array().unwrap() {
            let sentence = check["message"].as_str().unwrap();
            assert!(page.contains(&sentence.replace('|', "\\|")), "{sentence}");
        }
    }
}

#[test]
fn a_wrong_flag_or_a_missing_program_has_status_2() {
    for args in [
        &["check", "sticks"][..],
        &["check", "sticks", "--", "./no-such-program"],
        &["check", "sticks", "--each", ".", "--", "python3"],
        &["check", "sticks", "--timeout", "0", "--", "python3"],
    ] {
        assert_eq!(failure(&mut laststick(args)).0, 2, "{args:?}");
    }
}

#[test]
#[ignore = "needs python3, cc and a JDK"]
fn every_correct_program_passes() {
    let built = TempDir::new().unwrap();
    let out = built.path().to_str().unwrap();
    let (python, binary) = (python(), format!("{out}/program"));
    let build =
        |tool, args: [&str; 3]| assert!(Command::new(tool).args(args).status().unwrap().success());
    for exercise in ["sticks", "candies"] {
        for entry in fs::read_dir(format!("{PROGRAMS}/{exercise}")).unwrap() {
            let path = entry.unwrap().path();
            let source = path.to_str().unwrap();
            let command = match path.extension().unwrap().to_str().unwrap() {
                "c" => {
                    build("cc", ["-o", &binary, source]);
                    vec!["--", &binary]
                }
                "java" => {
                    build("javac", ["-d", out, source]);
                    vec![
                        "--",
                        "java",
                        "-cp",
                        out,
                        path.file_stem().unwrap().to_str().unwrap(),
                    ]
                }
                _ => vec!["--", &python, source],
            };
            assert_fails(&check(exercise, &command), "");
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn each_mistake_fails_exactly_its_checks() {
    let mistakes: Value =
        serde_json::from_str(include_str!("../data/programs/mistakes.json")).unwrap();
    for (exercise, mistakes) in mistakes.as_object().unwrap() {
        let folder = TempDir::new().unwrap();
        for (name, mistake) in mistakes.as_object().unwrap() {
            let mut source = fs::read_to_string(format!("{PROGRAMS}/{exercise}/plain.py")).unwrap();
            for edit in mistake["edits"].as_array().unwrap() {
                source = source.replacen(edit[0].as_str().unwrap(), edit[1].as_str().unwrap(), 1);
            }
            fs::write(folder.path().join(name), source).unwrap();
        }
        let each = folder.path().to_str().unwrap();
        let class = check(exercise, &["--each", each, "--", &python(), "-S", "{}"]);
        let marked = class["handins"].as_array().unwrap();
        assert_eq!(marked.len(), mistakes.as_object().unwrap().len());
        for report in marked {
            assert_fails(
                report,
                mistakes[report["name"].as_str().unwrap()]["fails"]
                    .as_str()
                    .unwrap(),
            );
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn a_servers_mistakes_fail_the_network_checks() {
    for (mistake, fails) in [("packets", "split together"), ("shared", "two_players")] {
        let mut server = Command::new(python())
            .args([&format!("{PROGRAMS}/server.py"), mistake])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let port = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let report = check(
            "sticks",
            &[
                "--connect",
                &format!("127.0.0.1:{}", port.unwrap().unwrap()),
            ],
        );
        server.kill().unwrap();
        server.wait().unwrap();
        assert_fails(&report, fails);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs python3"]
fn unruly_programs_are_ended_and_the_class_is_marked() {
    let folder = TempDir::new().unwrap();
    let notes = TempDir::new().unwrap();
    let (csv, pids) = (notes.path().join("marks.csv"), notes.path().join("pids"));
    let correct = fs::read_to_string(format!("{PROGRAMS}/candies/plain.py")).unwrap();
    let leaves_a_child = format!(
        "import subprocess as s\nchild = s.Popen(['sleep', '90'], start_new_session=True)\n\
         print(child.pid, file=open({pids:?}, 'a'), flush=True)\n{correct}"
    );
    let deaf =
        "import signal as s, time\nfor n in 1, 2, 15: s.signal(n, s.SIG_IGN)\ntime.sleep(90)";
    let class = [
        ("=broken", "def", "'=broken,0,6,0,0,0,0,0,0,It crashed"),
        ("child", &leaves_a_child, "child,6,6"),
        ("deaf", deaf, "neither asked for input nor ended"),
        (
            "flood",
            "while True: print('\\a\\x1b[2Jx' * 99)",
            "more than 64 KiB",
        ),
    ];
    for (name, source, _) in class {
        fs::write(folder.path().join(name), source).unwrap();
    }
    let (each, file) = (folder.path().to_str().unwrap(), csv.to_str().unwrap());
    let report = check(
        "candies",
        &[
            "--each",
            each,
            "--csv",
            file,
            "--timeout",
            "5",
            "--",
            &python(),
            "{}",
        ],
    );
    assert!(!report.to_string().contains("\\u001b"));
    let rows = fs::read_to_string(csv).unwrap();
    for (row, (_, _, expected)) in rows.lines().skip(1).zip_eq(class) {
        assert!(row.contains(expected), "{row}");
    }
    for pid in fs::read_to_string(pids).unwrap().lines() {
        assert!(!fs::exists(format!("/proc/{pid}")).unwrap());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn sigterm_ends_the_marking_and_its_programs() {
    let folder = TempDir::new().unwrap();
    let program = "echo $$ > $0.$$; mv $0.$$ $0; exec sleep 90";
    let note = folder.path().join("pid");
    let mut command = laststick(&["check", "sticks", "--timeout", "20", "--", "sh", "-c"]);
    command.arg(program).arg(&note);
    let mut marking = command.stdout(Stdio::null()).spawn().unwrap();
    let pid = crate::support::eventually(|| fs::read_to_string(&note).ok());
    crate::support::signal(&marking, "TERM");
    assert_eq!(marking.wait().unwrap().code(), Some(130));
    let is_asleep =
        || fs::read(format!("/proc/{}/cmdline", pid.trim())).is_ok_and(|it| !it.is_empty());
    crate::support::eventually(|| (!is_asleep()).then_some(()));
}
