//! The teacher's tasks on the play page: doing each kind, resuming, and whose they are.

use serde_json::{Value, json};

use crate::browser::{join, more};
use crate::play_page::{is_hidden, open_through_proxy, tap_twice};
use crate::play_page_conjectures::{answer, open_as_ann, tap};
use crate::play_page_identity::say_yes;
use crate::play_page_layout::{SMALL_SCREENS, assert_all_in_view};
use crate::storage::Data;
use crate::support::{Chromium, Server, eventually};

/// Returns the task's path.
fn set(server: &Server, task: &Value) -> String {
    let id = &server.host("POST", "tasks", &task.to_string())["id"];
    format!("tasks/{id}")
}

fn first_pupils_mark(server: &Server, task: &str) -> Value {
    server.host("GET", task, "")["pupils"][0]["mark"].clone()
}

pub(crate) fn restart(server: Server, data: &Data) -> Server {
    let web = server.web_address().to_string();
    drop(server);
    Server::start(&["--data", &data.path, "--web-listen", &web])
}

/// Makes the page what it would be on another device, with nothing but the pupil's code.
fn reload_afresh(page: &Chromium) {
    page.run("sessionStorage.clear(); Storage.prototype.setItem = () => {}");
    page.reload();
    say_yes(page, "Ann");
}

fn win_a_challenge_in_sticks(page: &Chromium) {
    page.sees("#story", "Who should go first?");
    let pile = || page.sees(".count", "").parse::<u32>().unwrap();
    page.click(if pile() % 4 == 1 {
        "#go-second"
    } else {
        "#go-first"
    });
    loop {
        page.sees("#story", "Your turn.");
        let before = pile();
        page.click(&format!("#take-{}", (before - 1) % 4));
        eventually(|| (pile() < before).then_some(()));
        if before < 5 {
            page.sees("#result", "You win!");
            return;
        }
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_current_task_comes_first_and_its_title_stays_text() {
    for size in SMALL_SCREENS {
        let server = Server::start(&[]);
        for _ in 0..8 {
            set(&server, &json!({"kind": "challenges"}));
        }
        let title = format!("{:W<60}", "<img src=x onerror=a()>");
        let due = "2999-06-15T12:00:00Z";
        let task = set(
            &server,
            &json!({"kind": "quiz", "title": title, "due": due}),
        );
        let page = Chromium::open(&server.url("/"), size);
        join(&page, "Ann");
        page.sees("#task-title", &title);
        assert!(page.sees("#task-facts", "2999").starts_with("Due"));
        let parts = ["#task-heading", "#task-facts", "#start-task"];
        assert_all_in_view(&page, &format!("tasks-{}", size.0), &parts);
        let is_first = "const [first, ...rest] = document.querySelectorAll('#menu .card');
            return first.id === 'now' && first.offsetParent !== null
                && rest.every((it) => !it.checkVisibility())";
        assert_eq!(page.run(is_first), true);
        more(&page).sees("#other-task-list", "Challenges 1 (Sticks)");
        let counts = "return ['img', '#menu .main:not([hidden])', '#other-task-list li']
            .map((it) => document.querySelectorAll(it).length)";
        assert_eq!(page.run(counts), json!([1, 1, 8]));

        server.host("PATCH", &task, r#"{"due": "2020-01-01T12:00:00Z"}"#);
        page.sees("#task-facts", "Was due");
        more(&page).click("#other-task-list button");
        page.sees("#aim", "challenge 1 of 5");
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_quiz_task_can_be_put_away_and_ends_with_its_mark() {
    let server = Server::start(&[]);
    let (proxy, page) = open_through_proxy(&server);
    join(&page, "Ann");
    page.click("#play");
    page.sees("#story", "Your turn.");
    let task = set(&server, &json!({"kind": "quiz", "title": "Friday"}));
    page.sees("#news", "New task");
    page.click("#resign");
    page.click("#back");
    page.sees("#start-task", "Start");
    tap_twice(&page, "start-task");
    (1..=3).for_each(|number| answer(&page, number));
    page.sees("#quiz-number", "Question 4");
    page.click("#stop-quiz");
    page.sees("#news", "Your answers are kept");
    page.sees("#task-facts", "3 of 8 answered");

    more(&page).click("#play-chosen");
    page.click("#hint");
    page.sees("#problem", "finished your quiz. It is on the menu.");
    page.click("#resign");
    page.click("#back");
    page.sees("#start-task", "Go on");
    page.click("#start-task");
    answer(&page, 4);
    page.sees("#quiz-number", "Question 5");
    proxy.reset();
    (5..=8).for_each(|number| answer(&page, number));
    page.sees("#quiz-note", "Your mark is 100 out of 100.");
    assert_eq!(first_pupils_mark(&server, &task), 100);
    page.click("#close-quiz");
    page.sees("#task-done", "Your mark is 100");
    assert!(is_hidden(&page, "start-task"));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_quiz_task_goes_on_at_the_same_question_after_a_reload_or_a_restart() {
    let data = Data::new();
    let server = data.serve();
    let page = open_as_ann(&server);
    let task = set(&server, &json!({"kind": "quiz"}));
    page.click("#start-task");
    answer(&page, 1);
    page.sees("#quiz-number", "Question 2");
    page.reload();
    answer(&page, 2);
    page.sees("#quiz-number", "Question 3");
    reload_afresh(&page);
    page.click("#open-quiz");
    page.sees("#stop-quiz", "Stop for now");

    let pile = page.sees("#quiz-piles b", "");
    let server = restart(server, &data);
    eventually(|| (page.run("return document.querySelector('main').inert") == false).then_some(()));
    assert_eq!(page.sees("#quiz-piles b", ""), pile);
    answer(&page, 3);
    page.sees("#quiz-number", "Question 4");

    server.host("PUT", "pause", "{}");
    page.sees("#paused", "Paused");
    let server = restart(server, &data);
    eventually(|| (server.board()["players"][0] == "Ann").then_some(()));
    server.host("DELETE", "pause", "");
    answer(&page, 4);
    page.sees("#quiz-number", "Question 5");

    server.host("PATCH", &task, r#"{"open": false}"#);
    page.sees("#news", "Your mark is 50 out of 100.");
    more(&page).sees("#mark-list", "50");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn five_challenges_count_and_resigning_one_comes_with_a_warning() {
    let data = Data::new();
    let mut server = data.serve();
    let page = open_as_ann(&server);
    let task = set(&server, &json!({"kind": "challenges"}));
    page.click("#start-task");
    page.sees("#aim", "challenge 1 of 5");
    server = restart(server, &data);
    page.sees("#result", "No result");
    page.sees("#aim", "0 of 5 played");
    page.click("#again");
    win_a_challenge_in_sticks(&page);
    for number in 2..=5 {
        page.sees("#again", "Next challenge");
        page.click("#again");
        page.sees("#story", "Who should go first?");
        match number {
            2 => page.reload(),
            3 => reload_afresh(&page),
            _ => {}
        }
        page.sees("#aim", &format!("challenge {number} of 5"));
        page.click("#resign");
        page.sees("#story", "counts as lost");
        page.click("#resign");
        page.sees("#result", "You lose");
    }
    page.sees("#story", "Your mark is 20 out of 100.");
    assert!(is_hidden(&page, "again"));
    assert_eq!(first_pupils_mark(&server, &task), 20);
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_claim_task_keeps_its_own_rules_whatever_the_lesson_has() {
    let data = Data::new();
    let server = data.serve();
    let page = open_as_ann(&server);
    server.host("PATCH", "lesson", r#"{"rules": "1-4 wins"}"#);
    let task = set(&server, &json!({"kind": "claim", "rules": "1-5 wins"}));
    page.click("#start-task");
    page.sees("#claim-rules", "1 to 5");
    page.click("#try");
    page.sees("#take-5", "Take 5");
    page.click("#resign");
    page.click("#back");
    tap(&page, "strip", &[5, 10]);
    page.click("#test-claim");
    page.sees("#verdict", "5 does not lose");

    let server = restart(server, &data);
    page.reload();
    page.click("#way [value=formula]");
    page.type_in("#formula", "6 x n\n");
    page.sees("#verdict", "I read that as 6n.");
    page.sees("#verdict", "Your mark is 100 out of 100.");
    assert_eq!(first_pupils_mark(&server, &task), 100);
    page.click("#claim-done");
    more(&page).click("#open-claims");
    page.sees("#claim-rules", "1 to 4");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_task_with_no_mark_directs_the_page_until_the_next_is_set() {
    let server = Server::start(&[]);
    let page = open_as_ann(&server);
    set(&server, &json!({"kind": "play", "game": "nim"}));
    page.click("#start-task");
    page.sees("#title", "Nim");
    page.click("#resign");
    page.click("#back");
    let task = set(&server, &json!({"kind": "matches"}));
    page.sees("#task-note", "somebody in your class");
    more(&page).sees("#member", "Find a match");
    assert!(is_hidden(&page, "other-tasks"));
    page.click("#start-task");
    page.click("#cancel");
    server.host("DELETE", &task, "");
    page.sees("#news", "has taken back");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_next_pupil_finds_nothing_of_the_last_ones_tasks() {
    let server = Server::start(&[]);
    let page = open_as_ann(&server);
    set(&server, &json!({"kind": "claim"}));
    page.click("#start-task");
    page.click("#way [value=formula]");
    page.type_in("#formula", "4n+1\n");
    page.click("#claim-done");
    set(&server, &json!({"kind": "quiz"}));
    page.click("#start-task");
    answer(&page, 1);
    page.sees("#quiz-number", "Question 2");
    page.click("#stop-quiz");
    page.sees("#task-facts", "1 of 8");
    more(&page).sees("#mark-list", "100");

    page.click("#sign-out");
    page.click("#confirm-sign-out");
    page.sees("#guest", "Take a name");
    assert!(is_hidden(&page, "start-task"));
    join(&page, "Bob");
    page.sees("#start-task", "Start");
    more(&page).sees("#other-tasks", "Find the rule");
    assert!(is_hidden(&page, "task-facts") && is_hidden(&page, "my-marks"));
    more(&page).click("#other-task-list button");
    page.click("#way [value=formula]");
    assert_eq!(
        page.run("return document.querySelector('#formula').value"),
        ""
    );
}
