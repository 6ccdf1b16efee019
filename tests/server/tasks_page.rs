//! Tasks, the end of a lesson and a pupil's record on the teacher's page, in real Chromium.

use serde_json::{Value, json};

use crate::conjecture_pages::wait_until_hidden;
use crate::host_page::{downloaded, intercept, open};
use crate::support::{Bot, Chromium, Server, eventually};

const HTML_TITLE: &str = "<img src=x onerror=a()>";

fn pupil(server: &Server, name: &str) -> Bot {
    let mut bot = server.bot();
    bot.join(name);
    bot
}

fn task(server: &Server, id: u32) -> Value {
    server.host("GET", &format!("tasks/{id}"), "")
}

fn confirm(page: &Chromium, consequence: &str) {
    page.sees("#consequence", consequence);
    page.click("#yes");
}

/// Sets a task once the page has finished with the last one.
fn set(page: &Chromium, kind: &str) {
    page.click(&format!("#task-kinds:not([aria-busy]) #set-{kind}"));
}

/// Sends lines, and waits until the server has dealt with them, whatever it had sent unasked.
fn say(bot: &mut Bot, lines: &[&str]) {
    bot.client.send(format!("{}\nscore\n", lines.join("\n")));
    while !bot.listen().0.iter().any(|it| it["event"] == "score") {}
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_task_is_set_marked_closed_retaken_and_deleted() {
    let server = Server::start(&[]);
    let [mut ann, mut bob, _cy] = ["Ann", "Bob", "Cy"].map(|name| pupil(&server, name));
    let page = open(&server);
    page.click("#task-options summary");
    page.type_in("#new-task-title", HTML_TITLE);
    page.type_in("#new-task-weight", "2");
    page.run("document.querySelector('#new-task-due').value = '2020-01-15T09:30'");
    set(&page, "claim");
    page.sees("#tasks", HTML_TITLE);
    let due = page.run("return new Date('2020-01-15T09:30').toISOString().replace('.000', '')");
    let set = task(&server, 1);
    assert_eq!((&set["due"], &set["weight"]), (&due, &json!(2)));

    say(&mut ann, &["task", "claim 1 3 5", "claim 4n+1"]);
    say(&mut bob, &["task", "claim 2 4"]);
    page.sees("#tasks", "1 of 3 done, 1 started");
    page.click("#task-1");
    for text in ["Ann", "Done late", "100", "fails at 3"] {
        page.sees("#work-1", text);
    }
    page.sees("#work-3", "Not started");
    page.look("task");

    page.click("#close-task");
    page.sees("#consequence", "1 pupil has not finished");
    confirm(&page, "1 pupil has not started. Missing work counts as 0");
    page.sees("#work-2", "Done late: 0");
    page.sees("#work-3", "Missing");

    page.click("#retake-1");
    confirm(&page, "mark of 100 is wiped");
    page.sees("#work-1", "May still do it");
    say(&mut ann, &["task 1", "claim 4n+1"]);
    page.sees("#work-1", "100");
    page.click("#reopen-task");
    page.sees("#work-3", "Not started");
    page.click("#leave-task");

    page.click("#download-marks-csv");
    let marks = downloaded(&page, |name| name == "laststick-marks.csv");
    assert!(marks.contains("Ann,100,100"), "{marks}");

    page.click("#task-1");
    page.click("#delete-task");
    confirm(&page, "2 marks go");
    wait_until_hidden(&page, "#tasks");
    assert_eq!(server.host("GET", "tasks", ""), json!([]));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_new_task_closes_those_that_only_direct_unless_it_is_refused() {
    let server = Server::start(&[]);
    let are_open = |expected: Value| {
        eventually(|| {
            let tasks = server.host("GET", "tasks", "");
            let open = tasks.as_array()?.iter().map(|it| it["open"].clone());
            (open.collect::<Value>() == expected).then_some(())
        })
    };
    server.host("PATCH", "lesson", r#"{"game": "nim"}"#);
    let page = open(&server);
    for kind in ["challenges", "play", "matches"] {
        set(&page, kind);
    }
    are_open(json!([true, false, true]));
    page.sees("#tasks li:first-child", "Matches");
    page.sees("#tasks li:nth-child(2)", "Closed");

    set(&page, "claim");
    page.sees("#set-task-problem", "nim");
    page.click("#task-options summary");
    page.type_in("#new-task-weight", "1001");
    set(&page, "quiz");
    page.sees("#set-task-problem", "from 0 to 1000");
    page.type_in("#new-task-weight", "");
    page.type_in("#new-task-due", "01");
    set(&page, "quiz");
    page.sees("#set-task-problem", "due date");
    are_open(json!([true, false, true]));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_task_follows_the_game_clears_the_board_and_is_not_doubled_by_a_stray_press() {
    let server = Server::start(&[]);
    let settings = r#"{"chart_revealed": true, "claims_shown": "all"}"#;
    server.host("PATCH", "lesson", settings);
    let page = open(&server);
    page.sees("#board-note", "the chart and the claims");
    set(&page, "play");
    wait_until_hidden(&page, "#board-note");
    page.click("#game option:nth-child(2)");
    page.sees("#current-task", "Play 2 (candies)");

    set(&page, "challenges");
    page.sees("#current-task", "Challenges 1");
    set(&page, "challenges");
    confirm(&page, "“Challenges 1 (candies)” is still open");
    page.sees("#current-task", "Challenges 2");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn polls_leave_what_is_typed_and_only_that_is_changed() {
    let server = Server::start(&[]);
    let body = r#"{"kind": "quiz", "due": "2030-01-15T09:30:45Z"}"#;
    server.host("POST", "tasks", body);
    let page = open(&server);
    page.click("#task-1");
    page.click("#task-edit summary");
    page.type_in("#task-title", "Home");
    let _ann = pupil(&server, "Ann");
    server.host("PATCH", "tasks/1", r#"{"weight": 3}"#);
    page.sees("#task-about", "weight 3");
    page.sees("#work", "Ann");
    page.press("work\n");
    page.sees("#task-heading", "Homework");
    let changed = task(&server, 1);
    assert_eq!(
        json!([changed["due"], changed["weight"]]),
        json!(["2030-01-15T09:30:45Z", 3])
    );

    page.click("#task-edit:not([open]) summary");
    page.run("document.querySelector('#task-due').value = ''");
    page.click("#save-task");
    eventually(|| task(&server, 1)["due"].is_null().then_some(()));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn an_ended_lesson_says_so_and_keeps_the_marks_of_its_game() {
    let server = Server::start(&[]);
    server.host("POST", "lessons", r#"{"title": "Monday"}"#);
    let mut ann = pupil(&server, "Ann");
    ann.play("challenge");
    ann.ask("claim 4n+1");
    server.host("PATCH", "lesson", r#"{"game": "nim"}"#);
    let page = open(&server);
    page.sees("#marks-game", "nim");
    page.click("#end-lesson");
    confirm(&page, "cannot be taken up again");
    page.sees("#ended", "fixed marks of “Monday”, in sticks");
    page.sees("#marks-game", "sticks");
    page.click("#all-figures");
    page.sees("#pupils", "rule at try 1");
    wait_until_hidden(&page, "#end-lesson");
    page.look("ended");

    page.click("#start-tournament");
    page.sees("#consequence", "starts the next lesson");
    page.click("#confirm [value=no]");
    page.type_in("#lesson-title", "Tuesday\n");
    page.sees("#title", "Tuesday");
    wait_until_hidden(&page, "#ended");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_new_lesson_leaves_a_pupils_whole_record_within_reach() {
    let server = Server::start(&[]);
    server.host("POST", "lessons", r#"{"title": "Monday"}"#);
    server.host("POST", "tasks", r#"{"kind": "claim", "title": "The rule"}"#);
    let mut ann = pupil(&server, "Ann");
    say(&mut ann, &["task", "claim 4n+1"]);
    server.host("POST", "lessons", r#"{"title": "Tuesday"}"#);
    say(&mut ann, &["22", "3", "resign"]);
    server.host("POST", "lessons", r#"{"title": "Friday"}"#);
    let page = open(&server);
    page.click("#pupil-1");
    page.sees(
        "#record-summary",
        "Total 100 out of 100, and present at 3 of 3",
    );
    page.sees("#record-tasks", "The rule");
    page.sees("#evidence-lesson", "Tuesday");
    page.sees("#games", "by resignation");
    page.look("record");

    page.click("#record-lessons tr:last-child button");
    page.sees("#evidence", "4n+1");
    page.sees("#games", "None.");
    page.click("#record-lessons tr:first-child button");
    page.sees("#evidence-lesson", "Friday");
    page.sees("#evidence", "Nothing to go on yet.");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_page_for_a_parent_is_in_plain_words_and_fits_one_sheet() {
    /// Letter is the shorter paper and A4 the narrower. These are what their margins leave.
    const SHEET_MM: (f64, f64) = (186.0, 255.0);

    let server = Server::start(&[]);
    let _class = ["Ann", "Bob"].map(|name| pupil(&server, name));
    let page = open(&server);
    let long = "數學".repeat(30);
    let lessons = (0..90).map(|id| {
        let attendance = ["played", "idle", "absent"][id % 3];
        let understanding = (attendance == "played").then_some("too_few_moves");
        json!({"id": id, "title": long, "date": "2027-01-15", "attendance": attendance,
            "game": "sticks", "understanding": understanding, "points": 0, "won": 0, "lost": 0})
    });
    let tasks = (0..200).map(|id| {
        let (state, mark) = [("done", 75), ("not_started", 0)][id % 2];
        json!({"id": id, "kind": "quiz", "title": long, "date": "2027-01-15", "open": false,
            "state": state, "mark": mark, "late": state == "done"})
    });
    let record = json!({"name": "W".repeat(48), "student_id": "0071", "total": 37.5,
        "lessons": lessons.collect::<Value>(), "tasks": tasks.collect::<Value>()});
    intercept(
        &page,
        &format!("if (path.endsWith('/record')) return new Response(JSON.stringify({record}));"),
    );
    page.run("window.print = () => (window.printed = report.textContent)");
    page.click("#pupil-1");
    page.click("#print-report");
    let printed = eventually(|| Some(page.run("return window.printed").as_str()?.to_owned()));
    for text in [
        "37.5 out of 100",
        "present at 60 of 90 lessons",
        "75 (late)",
        "0 (missing)",
        "188 earlier tasks: 94 done (94 late) with an average of 75, 94 missing.",
        "78 earlier lessons: present at 52 of 78",
    ] {
        assert!(printed.contains(text), "{text} in {printed}");
    }
    for text in ["Bob", "chance", "dealt", "idle", "_"] {
        assert!(!printed.contains(text), "{text} in {printed}");
    }
    let height = page.run(&format!(
        "Object.assign(report.style, {{ display: 'block', width: '{}mm' }});
         return report.offsetHeight * 25.4 / 96;",
        SHEET_MM.0
    ));
    assert!(height.as_f64().unwrap() < SHEET_MM.1, "{height}");

    page.click("#close-pupil");
    eventually(|| (page.run("return report.textContent") == "").then_some(()));
}
