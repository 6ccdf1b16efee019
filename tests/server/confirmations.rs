//! What the teacher is told before an action that cannot be undone, in real Chromium.

use serde_json::json;

use crate::host_page::open;
use crate::support::{Chromium, Server, eventually};

fn cancel(page: &Chromium) {
    page.click("#confirm [value=no]");
    let is_idle = "return !document.querySelector('[aria-busy]')";
    eventually(|| (page.run(is_idle) == true).then_some(()));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn replacing_a_lesson_names_what_it_would_end_just_now() {
    const EFFECTS: [&str; 5] = [
        "1 pupil is playing",
        "tournament ends",
        "pause is lifted",
        "door opens",
        "chart comes off",
    ];
    let server = Server::start(&[]);
    // The first lesson is listed only if somebody attended it.
    let mut early = server.bot();
    early.join("Early");
    early.ask("quit");
    server.host("POST", "lessons", "{}");
    let page = open(&server);
    let named_by = |button| {
        page.click(button);
        let said = page.sees("#consequence", "gradebook");
        cancel(&page);
        EFFECTS.map(|effect| said.contains(effect))
    };
    assert_eq!(named_by("#start-lesson"), [false; 5]);

    let mut ann = server.bot();
    ann.join("Ann");
    ann.ask("21");
    server.host("PUT", "tournament", r#"{"minutes": 10}"#);
    server.host("PUT", "pause", "{}");
    let settings = r#"{"door_closed": true, "chart_revealed": true}"#;
    server.host("PATCH", "lesson", settings);
    assert_eq!(named_by("#start-lesson"), [true; 5]);
    assert_eq!(named_by("#delete-lesson"), [true; 5]);
    page.click("#lesson-choice option[value='1']");
    assert_eq!(named_by("#delete-lesson"), [false; 5]);

    page.click("#start-lesson");
    page.sees("#consequence", "tournament ends");
    server.host("DELETE", "tournament", "");
    page.sees("#consequence", "podium comes off");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn names_with_no_games_go_in_one_step() {
    let server = Server::start(&[]);
    let (mut ann, mut bob, mut cy) = (server.bot(), server.bot(), server.bot());
    ann.join("Ann");
    ann.play("2");
    bob.join("Bob");
    cy.join("Cy");
    cy.ask("quit");
    let page = open(&server);
    page.sees("#delete-unplayed", "Delete 2 names with no games");
    page.click("#delete-unplayed");
    page.sees("#consequence", "1 of them is online");
    page.click("#yes");
    page.sees("#pupils li:only-child", "Ann");
    let is_offered = page.run("return !document.querySelector('#delete-unplayed').hidden");
    assert_eq!(is_offered, json!(false));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn deleting_or_removing_tells_what_becomes_of_a_match() {
    let server = Server::start(&[]);
    let (mut ann, mut simulated) = (server.bot(), server.bot());
    ann.join("Ann");
    simulated.ask("rehearse Sim 01 expert").event("joined");
    ann.ask("match");
    simulated.ask("match");
    let page = open(&server);
    page.click("#delete-simulated");
    page.sees("#consequence", "the points that real pupils won from them");
    page.sees("#consequence", "1 real pupil is playing one of them");
    cancel(&page);
    page.click("#pupil-1");
    page.click("#remove");
    page.sees("#consequence", "give up their game in hand");
    cancel(&page);
    page.click("#delete-pupil");
    page.sees("#consequence", "goes to their opponent");
}
