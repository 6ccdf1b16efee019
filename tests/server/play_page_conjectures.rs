//! Finding the rule on the play page: claims, quizzes, made-up rules, and what leads to them.

use serde_json::{Value, json};

use crate::browser::{PHONE, join, more};
use crate::play_page::{is_hidden, open_through_proxy, start_match, tap_twice};
use crate::play_page_identity::say_yes;
use crate::play_page_layout::{SMALL_SCREENS, assert_all_in_view};
use crate::play_page_tasks::restart;
use crate::storage::Data;
use crate::support::{Chromium, Server, eventually};

pub(crate) fn open_as_ann(server: &Server) -> Chromium {
    let page = Chromium::open(&server.url("/"), PHONE);
    join(&page, "Ann");
    page
}

pub(crate) fn tap(page: &Chromium, grid: &str, numbers: &[u32]) {
    for number in numbers {
        page.click(&format!("#{grid} [value='{number}']"));
    }
}

fn marked(page: &Chromium) -> Value {
    page.run("return [...document.querySelectorAll('#strip :checked')].map((it) => +it.value)")
}

/// Answers this question of a quiz in sticks correctly.
pub(crate) fn answer(page: &Chromium, number: u32) {
    page.sees("#quiz-number", &format!("Question {number} of 8"));
    let pile: u32 = page.sees("#quiz-piles b", "").parse().unwrap();
    match (pile - 1) % 4 {
        0 => page.click("#nothing-wins"),
        count => page.click(&format!("#answer-{count}")),
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_guest_plays_the_counterexample_and_mends_the_claim() {
    for size in SMALL_SCREENS {
        let server = Server::start(&[]);
        let page = Chromium::open(&server.url("/"), size);
        more(&page).click("#open-claims");
        tap(&page, "strip", &[1, 4, 7]);
        page.click("#test-claim");
        page.sees("#strip .wrong", "4");
        let parts = ["#strip label", "#verdict", "#claims button"];
        assert_all_in_view(&page, &format!("claim-{}", size.0), &parts);

        for _ in 0..2 {
            page.click("#try");
            page.sees("#story", "The computer took 3. Your turn.");
            page.click("#take-1");
            page.sees("#result", "You lose");
            page.click("#back");
            page.sees("#strip .wrong", "4");
            assert_eq!(marked(&page), json!([1, 4, 7]));
            page.reload();
        }

        tap(&page, "strip", &[4, 7, 5, 9, 13, 17]);
        assert!(is_hidden(&page, "try"));
        page.click("#longer");
        tap(&page, "strip", &[21]);
        page.click("#test-claim");
        page.sees("#verdict", "right, up to 21");
        page.click("#claim-quiz");
        page.sees("#quiz-number", "Question 1 of 8");
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_formula_is_shown_on_the_strip_however_far_away_it_fails() {
    let server = Server::start(&[]);
    let page = open_as_ann(&server);
    more(&page).click("#open-claims");
    page.click("#way [value=formula]");
    page.type_in("#formula", "the odd ones\n");
    page.sees("#problem", "cannot read that formula");
    page.type_in("#formula", "8n + 1\n");
    page.sees("#strip .wrong", "5");
    page.sees("#verdict", "I read that as 8n+1.");
    assert_eq!(marked(&page), json!([1, 9, 17]));
    page.type_in("#formula", "4n+1 150\n");
    page.sees("#verdict", "150");
    assert_all_in_view(&page, "formula", &["#strip .wrong", "#formula", "#try"]);
    page.type_in("#formula", "4n+1\n");
    page.sees("#verdict", "every pile up to 200");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_teachers_quiz_waits_behind_a_result_and_outlasts_interruptions() {
    let server = Server::start(&[]);
    let (proxy, page) = open_through_proxy(&server);
    join(&page, "Ann");
    page.click("#play");
    page.sees("#story", "Your turn.");
    server.host("POST", "quiz", "");
    page.sees("#news", "has set a quiz");
    page.click("#resign");
    page.sees("#on-to-quiz", "quiz");
    page.sees("#result", "You lose");
    page.click("#on-to-quiz");
    page.sees("#quiz-intro", "ready");
    assert!(is_hidden(&page, "nothing-wins"));
    page.click("#open-quiz");

    answer(&page, 1);
    page.sees("#quiz-number", "Question 2");
    page.reload();
    answer(&page, 2);
    page.sees("#quiz-number", "Question 3");
    proxy.reset();
    server.host("PUT", "pause", "{}");
    page.sees("#paused", "Paused");
    server.host("DELETE", "pause", "");
    (3..=8).for_each(|number| answer(&page, number));
    page.sees("#quiz-total", "8 out of 8");
    assert_all_in_view(&page, "marks", &["#marks li", "#close-quiz"]);
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_quiz_ends_the_wait_for_a_match_and_a_new_lesson_puts_the_quiz_away() {
    let server = Server::start(&[]);
    let page = open_as_ann(&server);
    server.host("PATCH", "lesson", r#"{"game": "nim"}"#);
    more(&page).sees("#no-claims", "choose a game");
    assert!(is_hidden(&page, "open-claims"));
    more(&page).click("#match");
    page.sees("#waiting-note", "when somebody is free");
    server.host("POST", "quiz", "");
    page.sees("#left-queue", "no longer waiting");
    page.click("#open-quiz");
    page.type_in("#quiz-count", "999");
    page.click("#quiz-take");
    page.sees("#problem", "You can only take");
    page.type_in("#quiz-count", "1");
    page.click("#quiz-take");
    page.sees("#quiz-number", "Question 2");
    server.host("POST", "lessons", "{}");
    say_yes(&page, "Ann");
    page.sees("#news", "Your answers are kept");
    page.sees("#task-facts", "1 of 8 answered");

    more(&page).click("#take-quiz");
    page.sees("#quiz-number", "Question 1");
    server.host("POST", "lessons", "{}");
    say_yes(&page, "Ann");
    page.sees("#quiz-note", "The lesson ended");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_guest_can_stop_a_quiz_and_keeps_one_through_a_reload() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), PHONE);
    more(&page).click("#take-quiz");
    page.sees("#quiz-number", "Question 1");
    assert_all_in_view(&page, "question", &["#quiz-piles", "#quiz button"]);
    tap_twice(&page, "nothing-wins");
    page.sees("#quiz-number", "Question 2");
    page.click("#stop-quiz");
    page.sees("#stop-quiz", "Yes");
    page.click("#stop-quiz");
    page.sees("#quiz-note", "after 1 question.");

    page.click("#close-quiz");
    more(&page).click("#take-quiz");
    page.sees("#quiz-number", "Question 1");
    page.reload();
    answer(&page, 1);
    page.sees("#quiz-number", "Question 2");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn own_rules_outlast_a_reload_and_can_be_played_claimed_and_quizzed() {
    for size in SMALL_SCREENS {
        let server = Server::start(&[]);
        let page = Chromium::open(&server.url("/"), size);
        more(&page).click("#open-what-if");
        tap(&page, "allowed", &[4, 5]);
        page.click("#last-stick [value=wins]");
        let parts = ["#what-if label", "#what-if button"];
        assert_all_in_view(&page, &format!("what-if-{}", size.0), &parts);
        page.click("#play-own");
        page.click("#take-5");
        page.sees("#story", "The computer took");
        page.reload();
        page.click("#resign");
        page.click("#back");
        more(&page).sees("#game-note", "earns no points");

        more(&page).click("#open-claims");
        tap(&page, "strip", &[6, 12, 18]);
        page.click("#test-claim");
        page.sees("#verdict", "right, up to 18");
        page.click("#close-claims");
        more(&page).click("#take-quiz");
        page.sees("#answer-5", "Take 5");
        let parts = ["#quiz-piles", "#quiz button"];
        assert_all_in_view(&page, &format!("own-quiz-{}", size.0), &parts);
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_page_follows_the_teachers_rules_though_their_name_stays() {
    let server = Server::start(&[]);
    let page = open_as_ann(&server);
    server.host("PATCH", "lesson", r#"{"rules": "1-5 wins"}"#);
    more(&page).sees("#game-rules", "1 to 5");
    more(&page).click("#open-claims");
    tap(&page, "strip", &[6]);
    server.host("PATCH", "lesson", r#"{"rules": "1-4 wins"}"#);
    page.sees("#claim-rules", "1 to 4");
    assert_eq!(marked(&page), json!([]));
    page.click("#close-claims");
    more(&page).sees("#game-rules", "1 to 4");
    server.host("PATCH", "lesson", r#"{"game": "sticks"}"#);
    eventually(|| (!page.sees("#games", "").contains("Our game")).then_some(()));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_first_hint_keeps_the_move_back_and_losses_lead_to_a_claim() {
    let server = Server::start(&[]);
    let page = open_as_ann(&server);
    more(&page).type_in("#start-piles", "7\n");
    page.click("#hint");
    assert_eq!(page.sees("#lesson", "win"), "You can win from here.");
    page.sees("#hint", "a clue");
    page.click("#take-2");
    page.sees("#hint", "can I win?");
    for losses in 1..=3 {
        page.click("#resign");
        page.sees("#tally", &format!("Lost {losses}"));
        if losses < 3 {
            page.click("#again");
        }
    }
    assert!(!page.sees("#story", "Stuck?").contains("Type"));
    page.click("#stuck-claims");
    page.sees("#claims-title", "which piles lose?");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn play_again_after_a_match_invites_the_same_opponent() {
    let server = Server::start(&[]);
    let page = open_as_ann(&server);
    let mut rival = server.bot();
    rival.join("Rival");
    start_match(&page, &mut rival);
    rival.client.send("resign\n");
    page.sees("#result", "You win!");
    page.click("#again");
    page.sees("#waiting-note", "Rival");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_counterexample_with_no_move_in_it_is_explained_and_back_closes_each_screen() {
    let server = Server::start(&[]);
    server.host("PATCH", "lesson", r#"{"game": "candies"}"#);
    let page = Chromium::open(&server.url("/healthz"), PHONE);
    page.go(&server.url("/"));
    more(&page).click("#open-claims");
    tap(&page, "strip", &[5]);
    page.click("#test-claim");
    page.sees(
        "#verdict",
        "A pile of 1 loses too, because you must take the last one.",
    );
    assert!(is_hidden(&page, "try"));
    tap(&page, "strip", &[1]);
    page.click("#test-claim");
    page.click("#try");
    page.sees(
        "#story",
        "The computer took 4. You are left with the last candy.",
    );
    page.sees("#story", "does not count");
    assert_eq!(server.board()["lost"], 0);

    page.back();
    page.sees("#claims-title", "which piles lose?");
    page.back();
    page.sees("#task-title", "Candies");
    page.back();
    eventually(|| (page.run("return location.pathname") == "/healthz").then_some(()));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_restart_is_named_as_what_ended_a_quiz() {
    let data = Data::new();
    let server = data.serve();
    let page = open_as_ann(&server);
    more(&page).click("#take-quiz");
    page.sees("#quiz-number", "Question 1");
    let _server = restart(server, &data);
    page.sees("#quiz-note", "The server was restarted");
}
