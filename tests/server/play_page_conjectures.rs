//! Finding the rule on the play page: claims, quizzes, made-up rules, and what leads to them.

use serde_json::{Value, json};

use crate::browser::{PHONE, join};
use crate::play_page::{is_hidden, open_through_proxy, start_match, tap_twice};
use crate::play_page_layout::{SMALL_SCREENS, assert_all_in_view};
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
        page.click("#open-claims");
        tap(&page, "strip", &[1, 4, 7]);
        page.click("#test-claim");
        page.sees("#strip .wrong", "4");
        let parts = ["#strip label", "#verdict", "#claims button"];
        assert_all_in_view(&page, &format!("claim-{}", size.0), &parts);

        // After the reload, the server no longer knows the claim.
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
    page.click("#open-claims");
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
    page.sees("#no-claims", "choose a game");
    assert!(is_hidden(&page, "open-claims"));
    page.click("#match");
    page.sees("#waiting-note", "Nobody else is waiting");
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
    page.sees("#news", "Your answers are kept");
    page.sees("#task-facts", "1 of 8 answered");

    page.click("#take-quiz");
    page.sees("#quiz-number", "Question 1");
    server.host("POST", "lessons", "{}");
    page.sees("#quiz-note", "The lesson ended");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_guest_can_stop_a_quiz_and_is_told_of_losing_one() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), PHONE);
    page.click("#take-quiz");
    page.sees("#quiz-number", "Question 1");
    assert_all_in_view(&page, "question", &["#quiz-piles", "#quiz button"]);
    tap_twice(&page, "nothing-wins");
    page.sees("#quiz-number", "Question 2");
    page.click("#stop-quiz");
    page.sees("#stop-quiz", "Yes");
    page.click("#stop-quiz");
    page.sees("#quiz-note", "after answering 1.");

    page.click("#close-quiz");
    page.click("#take-quiz");
    page.sees("#quiz-number", "Question 1");
    page.reload();
    page.sees("#quiz-note", "quiz cannot be taken up again");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn own_rules_outlast_a_reload_and_can_be_played_claimed_and_quizzed() {
    for size in SMALL_SCREENS {
        let server = Server::start(&[]);
        let page = Chromium::open(&server.url("/"), size);
        page.click("#open-what-if");
        tap(&page, "allowed", &[4, 5]);
        page.click("#last-stick [value=wins]");
        let parts = ["#what-if label", "#what-if button"];
        assert_all_in_view(&page, &format!("what-if-{}", size.0), &parts);
        page.click("#play-own");
        page.click("#take-5");
        page.sees("#story", "The computer took");
        page.reload();
        page.sees("#news", "Your game is back");
        page.click("#resign");
        page.click("#back");
        page.sees("#game-rules", "earns no points");

        page.click("#open-claims");
        tap(&page, "strip", &[6, 12, 18]);
        page.click("#test-claim");
        page.sees("#verdict", "right, up to 18");
        page.click("#close-claims");
        page.click("#take-quiz");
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
    page.sees("#game-rules", "1 to 5");
    page.click("#open-claims");
    tap(&page, "strip", &[6]);
    server.host("PATCH", "lesson", r#"{"rules": "1-4 wins"}"#);
    page.sees("#claim-rules", "1 to 4");
    assert_eq!(marked(&page), json!([]));
    page.click("#close-claims");
    page.sees("#game-rules", "1 to 4");
    server.host("PATCH", "lesson", r#"{"game": "sticks"}"#);
    eventually(|| (!page.sees("#games", "").contains("Ours")).then_some(()));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_first_hint_keeps_the_move_back_and_losses_lead_to_a_claim() {
    let server = Server::start(&[]);
    let page = open_as_ann(&server);
    page.type_in("#start-piles", "7\n");
    page.click("#hint");
    assert_eq!(page.sees("#lesson", "win"), "You can win from here.");
    page.sees("#hint", "a nudge");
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
