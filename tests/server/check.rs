//! `laststick check`, against laststick itself and the programs in `tests/data/programs`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Server, failure, laststick};

pub(crate) const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/programs");

pub(crate) fn check(exercise: &str, args: &[&str]) -> Value {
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
    assert_eq!(lost_marks(report), names, "{report:#}");
}

/// The checks that failed, and with a `?` after it each that is unsure; or `not_run`.
pub(crate) fn lost_marks(report: &Value) -> String {
    let describe = |check: &Value| {
        let name = check["name"].as_str().unwrap();
        assert_eq!(check["passed"], check["outcome"] == "passed");
        match check["outcome"].as_str().unwrap() {
            "passed" => None,
            "failed" => Some(name.to_owned()),
            "unsure" => Some(format!("{name}?")),
            other => Some(other.to_owned()),
        }
    };
    report["checks"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(describe)
        .dedup()
        .join(" ")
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
fn unusual_programs_lose_only_the_marks_of_their_mistakes() {
    let all_unsure = "start? count? computer? range? integer? lose?";
    for (exercise, file, answer, lost) in [
        ("sticks", "name_first.py", "Ann", ""),
        ("sticks", "capital_y.py", "Ann", ""),
        ("sticks", "counts_visits.py", "", ""),
        ("sticks", "at_least_eight.py", "", "remaining"),
        ("candies", "menu_first.py", "1", ""),
        ("candies", "menu_first.py", "", all_unsure),
        ("candies", "takes_last.py", "", ""),
        ("candies", "full_stop.py", "", ""),
        ("candies", "no_21.py", "", ""),
        ("candies", "again_terse.py", "", ""),
        ("candies", "picture.py", "", ""),
        ("candies", "chinese.py", "", "lose?"),
        ("candies", "lose_in_loop.py", "", "lose"),
        ("candies", "says_wrong_number.py", "", "computer"),
        ("candies", "with_title/pupil/main.py", "", ""),
        ("candies", "big5_comment.py", "", "not_run"),
    ] {
        let path = format!("{PROGRAMS}/cases/{file}");
        let answers = ["--answer", answer]
            .into_iter()
            .filter(|_| !answer.is_empty());
        let args = answers.chain(["--", "python3", &path]).collect_vec();
        assert_fails(&check(exercise, &args), lost);
    }
    let unanswered = check(
        "sticks",
        &["--", &format!("{PROGRAMS}/cases/name_first.py")],
    );
    assert!(
        lost_marks(&unanswered)
            .split(' ')
            .all(|mark| mark.ends_with('?'))
    );
    assert!(
        unanswered["checks"][0]["problem"]
            .to_string()
            .contains("Who is playing?")
    );
}

#[test]
#[ignore = "needs python3"]
fn one_crash_or_endless_loop_costs_one_mark() {
    let correct = fs::read_to_string(format!("{PROGRAMS}/sticks/plain.py")).unwrap();
    for (right, wrong, failed) in [
        ("c = computer(n)", "c = computr(n)", "computer"),
        (
            "print(\"You lose!\")",
            "print(\"You lose!\" + lost)",
            "lose",
        ),
        ("\"You won\", won", "\"You won\" + won", "tally"),
        (
            "        t = int(input(\"How many sticks do you wish to remove: \"))\n    return",
            "    return",
            "range",
        ),
        (
            "return n % 3 + 1",
            "return __import__('random').randint(1, 3)",
            "computer",
        ),
    ] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("game.py"), correct.replace(right, wrong)).unwrap();
        let report = check("sticks", &["--", folder.path().to_str().unwrap()]);
        let lost = lost_marks(&report);
        assert_eq!(
            lost.split(' ').filter(|it| !it.ends_with('?')).join(" "),
            failed,
            "{report:#}"
        );
    }
}

#[test]
fn gradescope_gets_a_result_even_if_nothing_can_be_started() {
    let folder = TempDir::new().unwrap();
    let mut command = laststick(&[
        "check",
        "sticks",
        "--gradescope",
        "results.json",
        "--",
        "./missing",
    ]);
    assert_eq!(failure(command.current_dir(&folder)).0, 2);
    let results: Value =
        serde_json::from_slice(&fs::read(folder.path().join("results.json")).unwrap()).unwrap();
    assert!(
        results["tests"][0]["output"]
            .to_string()
            .contains("not found")
            && results["tests"][0]["score"].is_null()
    );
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
        (
            "=broken",
            "def",
            "'=broken,,6,not_run,not_run,not_run,not_run,not_run,not_run,It crashed",
        ),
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
            // The program with a child has to note its id outside its own folder.
            "--no-sandbox",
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
    let mut command = laststick(&[
        "check",
        "sticks",
        "--no-sandbox",
        "--timeout",
        "20",
        "--",
        "sh",
        "-c",
    ]);
    command.current_dir(&folder).arg(program).arg(&note);
    let mut marking = command.stdout(Stdio::null()).spawn().unwrap();
    let pid = crate::support::eventually(|| fs::read_to_string(&note).ok());
    crate::support::signal(&marking, "TERM");
    assert_eq!(marking.wait().unwrap().code(), Some(130));
    let is_asleep =
        || fs::read(format!("/proc/{}/cmdline", pid.trim())).is_ok_and(|it| !it.is_empty());
    crate::support::eventually(|| (!is_asleep()).then_some(()));
}
