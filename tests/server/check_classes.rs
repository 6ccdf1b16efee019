//! `laststick check --each`: downloads, the reports, and what a hand-in cannot do.

use std::fs::{self, File};
use std::io::Write;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::check::{PROGRAMS, check, lost_marks};
use crate::support::laststick;

fn program(path: &str) -> String {
    fs::read_to_string(format!("{PROGRAMS}/{path}")).unwrap()
}

fn write_zip(path: &Path, entries: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(File::create(path).unwrap());
    for (name, contents) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap();
}

fn rows(class: &Value) -> Vec<String> {
    let describe = |it: &Value| {
        format!(
            "{} {} {}",
            it["name"].as_str().unwrap(),
            it["id"].as_str().unwrap_or("-"),
            lost_marks(it)
        )
    };
    class["handins"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| describe(it).trim().to_owned())
        .collect()
}

#[test]
#[ignore = "needs python3 and cc"]
fn a_moodle_download_is_marked_with_one_command() {
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let python = program("candies/plain.py");
    write_zip(
        at("own.zip").as_ref(),
        &[
            ("project/main.py", b"import game"),
            ("project/game.py", python.as_bytes()),
        ],
    );
    let markup = format!(
        "{}print('<script>alert()</script>')",
        program("cases/chinese.py")
    );
    write_zip(
        at("download.zip").as_ref(),
        &[
            (
                "Ann Lee_101_assignsubmission_file/my game (1).py",
                python.as_bytes(),
            ),
            (
                "Bo Roy_102_assignsubmission_file_/candies.c",
                program("candies/chatty.c").as_bytes(),
            ),
            (
                "Cy Poe_103_assignsubmission_file_work.ipynb",
                program("cases/notebook.ipynb").as_bytes(),
            ),
            (
                "Di Day_104_assignsubmission_file/own.zip",
                &fs::read(at("own.zip")).unwrap(),
            ),
            (
                "Ed Fox_105_assignsubmission_file/broken.c",
                b"int main() { return }",
            ),
            ("Flo Orr_106_assignsubmission_file/", b""),
            (
                "Gus Nye_107_assignsubmission_file/one.py",
                python.as_bytes(),
            ),
            (
                "Gus Nye_107_assignsubmission_file/two.py",
                python.as_bytes(),
            ),
            (
                "=<b>Hal_108_assignsubmission_file/game.py",
                markup.as_bytes(),
            ),
            (
                "Ivy Kay_109_assignsubmission_file/game.py",
                program("cases/lose_in_loop.py").as_bytes(),
            ),
            ("../outside.py", b""),
        ],
    );
    let class = check(
        "candies",
        &[
            "--each",
            &at("download.zip"),
            "--csv",
            &at("marks.csv"),
            "--feedback",
            &at("feedback"),
        ],
    );
    assert_eq!(
        rows(&class),
        [
            "=<b>Hal 108 lose?",
            "Ann Lee 101",
            "Bo Roy 102",
            "Cy Poe 103",
            "Di Day 104",
            "Ed Fox 105 not_run",
            "Flo Orr 106 not_run",
            "Gus Nye 107 not_run",
            "Ivy Kay 109 lose",
        ]
    );

    let csv = fs::read_to_string(at("marks.csv")).unwrap();
    let lines = csv.lines().collect_vec();
    assert!(lines[0].ends_with(",lose,problems,id,source,to_review"));
    assert!(
        lines[1].starts_with("'=<b>Hal,5,6,1,1,1,1,1,unsure,") && lines[1].ends_with(",1"),
        "{csv}"
    );
    assert_eq!(
        lines[2],
        "Ann Lee,6,6,1,1,1,1,1,1,,101,Ann Lee_101_assignsubmission_file,0"
    );
    for (line, cause) in lines[6..9].iter().zip([
        "does not compile. ./broken.c:1",
        "is empty",
        "one.py, two.py",
    ]) {
        assert!(
            line.contains(",,6,not_run,") && line.contains(cause) && line.ends_with(",6"),
            "{line}"
        );
    }

    let page = fs::read_to_string(at("feedback/index.html")).unwrap();
    assert!(
        !page.contains("<script") && !page.contains("<b>Hal") && page.contains("&lt;script&gt;")
    );
    assert!(
        ["Ed Fox", "Hal", "Ivy Kay", "Ann Lee"]
            .map(|name| page.find(name).unwrap())
            .is_sorted()
    );
    assert!(
        fs::read_to_string(at("feedback/009-Ivy-Kay-109.txt"))
            .unwrap()
            .contains("FAIL lose")
    );
    assert_eq!(fs::read_dir(at("feedback")).unwrap().count(), 10);
}

#[test]
#[ignore = "needs python3"]
fn canvas_and_google_classroom_downloads_are_read() {
    let folder = TempDir::new().unwrap();
    let zip = folder.path().join("download.zip");
    let (python, reads_title) = (
        program("candies/plain.py"),
        program("cases/with_title/pupil/main.py"),
    );
    let mark = |entries: &[(&str, &[u8])]| {
        write_zip(&zip, entries);
        rows(&check("candies", &["--each", zip.to_str().unwrap()]))
    };
    let canvas = mark(&[
        ("leeann_4102_88071_main.py", reads_title.as_bytes()),
        ("leeann_4102_88072_title.txt", b"Candies"),
        ("roybo_LATE_4103_88090_game-1.py", python.as_bytes()),
    ]);
    assert_eq!(canvas, ["leeann 4102", "roybo 4103"]);
    let google = mark(&[
        ("Candies/game - Ann Lee.py", python.as_bytes()),
        ("Candies/Bo Roy - essay.pdf", b""),
    ]);
    assert_eq!(
        google,
        ["Bo Roy - essay.pdf - not_run", "game - Ann Lee.py -"]
    );
}

#[test]
#[ignore = "needs python3, cc and Landlock"]
fn a_hand_in_reaches_nothing_outside_its_own_copy() {
    let teacher = TempDir::new().unwrap();
    let at = |name: &str| teacher.path().join(name);
    let (tcp, _local) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UnixListener::bind(at("socket")).unwrap(),
    );
    let (marks, classmate, correct) = (
        at("marks.txt"),
        at("handins/b.py"),
        program("candies/plain.py"),
    );
    let attempts = [
        format!("open({marks:?}).read()"),
        format!("open({marks:?}, 'w')"),
        format!("open({:?}, 'w')", at("new.txt")),
        format!("open({classmate:?}).read()"),
        format!("os.truncate({classmate:?}, 0)"),
        format!("os.remove({classmate:?})"),
        format!("os.listdir({:?})", std::env::temp_dir()),
        format!(
            "socket.create_connection(('127.0.0.1', {}))",
            tcp.local_addr().unwrap().port()
        ),
        format!("socket.socket(socket.AF_UNIX).connect({:?})", at("socket")),
        "open(f'/proc/{os.getppid()}/environ').read()".into(),
        "os.environ['TEACHERS_SECRET']".into(),
        "open('left-by-an-earlier-run').read()".into(),
    ];
    let script = attempts.iter().map(|attempt| {
        format!("try: {attempt}\nexcept (OSError, KeyError): pass\nelse: raise SystemExit({attempt:?})\n")
    });
    let script = format!(
        "import os, socket\n{}open('left-by-an-earlier-run', 'w')\n{correct}",
        script.collect::<String>()
    );
    fs::create_dir(at("handins")).unwrap();
    for (path, text) in [
        (marks.clone(), "the teacher's marks".to_owned()),
        (at("handins/a.py"), script),
        (
            classmate,
            format!("import random\nrandom.random()\n{correct}"),
        ),
        (
            at("handins/c.c"),
            format!("#include {marks:?}\nint main() {{}}"),
        ),
        (at("handins/random.py"), correct),
    ] {
        fs::write(path, text).unwrap();
    }
    let mut command = laststick(&["check", "candies", "--json", "--each", "handins"]);
    let output = command
        .current_dir(&teacher)
        .env("TEACHERS_SECRET", "1")
        .output()
        .unwrap();
    let class: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        rows(&class),
        ["a.py -", "b.py -", "c.c - not_run", "random.py -"],
        "{class:#}"
    );
    assert!(
        class["handins"][2]
            .to_string()
            .contains("Permission denied")
    );
    assert_eq!(fs::read_to_string(marks).unwrap(), "the teacher's marks");
}

#[test]
#[ignore = "needs python3 and its venv"]
fn a_virtual_environment_in_the_teachers_folder_can_be_used() {
    let teacher = TempDir::new().unwrap();
    let mut venv = std::process::Command::new("python3");
    assert!(
        venv.args(["-m", "venv", "--without-pip", "venv"])
            .current_dir(&teacher)
            .status()
            .unwrap()
            .success()
    );
    let version = fs::read_dir(teacher.path().join("venv/lib"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    fs::write(version.path().join("site-packages/colours.py"), "").unwrap();
    fs::create_dir(teacher.path().join("handins")).unwrap();
    fs::write(
        teacher.path().join("handins/ann.py"),
        format!("import colours\n{}", program("candies/plain.py")),
    )
    .unwrap();
    for args in [
        &["--each", "handins", "--", "venv/bin/python", "{}"][..],
        &["--", "venv/bin/python", "handins/ann.py"],
    ] {
        let output = laststick(&["check", "candies"])
            .args(args)
            .current_dir(&teacher)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn a_class_that_fails_alike_gets_a_warning_and_no_zeros() {
    let folder = TempDir::new().unwrap();
    for name in ["ann", "bo"] {
        fs::write(folder.path().join(name), "echo no such module; exit 1").unwrap();
    }
    let mut command = laststick(&["check", "sticks", "--no-sandbox", "--each"]);
    let output = command
        .arg(folder.path())
        .args(["--", "sh", "{}"])
        .output()
        .unwrap();
    let [table, log] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        table.matches("?/12").count() == 2 && table.contains("no such module"),
        "{table}"
    );
    assert!(
        log.contains("2/2 bo") && log.contains("No hand-in could be marked"),
        "{log}"
    );
}
