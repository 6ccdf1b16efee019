//! Who is playing in a browser that pupils share. A tab keeps its own player through a reload, and
//! any other use of a remembered player asks first.

use serde_json::Value;

use crate::browser::{join, more, wait_for_menu};
use crate::play_page::{open_through_proxy, start_match, stored_code};
use crate::play_page_classes::{card, enrol, url_of};
use crate::support::{Chromium, Server, eventually};

const SMALL_PHONE: (u32, u32) = (360, 640);

fn is_asked(page: &Chromium, name: &str) {
    page.sees("#question", &format!("Are you {name}?"));
}

pub(crate) fn say_yes(page: &Chromium, name: &str) {
    is_asked(page, name);
    page.click("#is-me");
    page.sees("#my-name", name);
}

fn say_no(page: &Chromium, name: &str) {
    is_asked(page, name);
    page.click("#is-not-me");
    page.sees("#my-name", "Guest");
}

/// Whether the code is anywhere in the page, shown or not.
fn has_code(page: &Chromium, code: &str) -> bool {
    let text = page.run("return document.body.textContent");
    text.as_str().unwrap().contains(code)
}

/// A browser whose first window is not the game's, so that the others can be closed.
fn open_browser(server: &Server) -> Chromium {
    Chromium::open(&server.url("/healthz"), SMALL_PHONE)
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_pupil_who_opens_the_address_again_is_not_given_the_other_tabs_match() {
    let server = Server::start(&[]);
    let mut page = Chromium::open(&server.url("/"), SMALL_PHONE);
    let anns_code = join(&page, "Ann");
    let mut rival = server.bot();
    rival.join("Rival");
    start_match(&page, &mut rival);

    page.open_window(&server.url("/"));
    is_asked(&page, "Ann");
    assert!(!has_code(&page, &anns_code));
    page.look("question");
    say_no(&page, "Ann");
    assert!(!has_code(&page, &anns_code));
    join(&page, "Ben");
    page.close_window();
    page.open_window(&server.url("/"));
    say_yes(&page, "Ben");
    wait_for_menu(&page);

    page.turn_to(0).reload();
    page.click("#take-2");
    page.sees("#story", "You took 2.");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_name_moves_between_tabs_only_when_asked_and_signing_out_clears_both() {
    let server = Server::start(&[]);
    let mut page = Chromium::open(&server.url("/"), SMALL_PHONE);
    let code = join(&page, "Ann");
    page.click("#play");
    page.sees("#story", "Your turn.");
    let second = page.open_window(&server.url("/"));
    say_yes(&page, "Ann");
    page.sees("#story", "Your turn.");
    page.turn_to(0).sees("#question", "another tab");
    page.reload();
    say_yes(&page, "Ann");
    page.click("#resign");
    page.click("#back");
    more(&page).click("#show-code");
    page.sees("#my-code", &code);
    page.click("#close-code");

    page.click("#sign-out");
    page.sees("#code-title", "Sign out?");
    assert!(!has_code(&page, &code));
    page.click("#confirm-sign-out");
    page.turn_to(second).sees("#my-name", "Guest");
    assert_eq!(stored_code(&page), Value::Null);
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn after_two_cards_or_a_reprinted_one_a_new_tab_signs_nobody_in_unasked() {
    let server = Server::start(&[]);
    let class = server.make_class("7B");
    let [amy, ben] = enrol(&class, ["Amy", "Ben"]);
    let here = || class.host("GET", "players", "").to_string();
    let wait_until_empty = || eventually(|| (!here().contains(r#""online":true"#)).then_some(()));
    let mut page = open_browser(&server);
    let first = page.open_window(&card(&class, &amy));
    page.sees("#my-name", "Amy");
    assert!(here().contains(r#""online":true"#));
    page.open_window(&url_of(&class));
    say_no(&page, "Amy");
    page.click("#guest summary");
    page.type_in("#code", &format!("{ben}\n"));
    page.sees("#my-name", "Ben");
    page.close_window();
    page.turn_to(first).close_window();
    wait_until_empty();

    page.open_window(&url_of(&class));
    is_asked(&page, "Ben");
    page.reload();
    is_asked(&page, "Ben");
    wait_until_empty();
    page.close_window();

    let cards = class.host("POST", "cards", "{}");
    page.open_window(&card(&class, cards["pupils"][1]["code"].as_str().unwrap()));
    page.sees("#my-name", "Ben");
    page.close_window();
    class.host("POST", "lessons", "{}");
    page.open_window(&url_of(&class));
    is_asked(&page, "Ben");
    wait_until_empty();
    say_yes(&page, "Ben");
    wait_for_menu(&page);
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn an_open_tab_asks_after_a_new_lesson_or_two_hours_whether_or_not_it_was_online() {
    let server = Server::start(&[]);
    let (proxy, page) = open_through_proxy(&server);
    join(&page, "Emma");
    server.host("POST", "lessons", "{}");
    is_asked(&page, "Emma");
    eventually(|| (server.board()["named"] == 0).then_some(()));
    say_yes(&page, "Emma");
    wait_for_menu(&page);
    page.reload();
    wait_for_menu(&page);

    proxy.cut();
    server.host("POST", "lessons", "{}");
    proxy.reset();
    say_yes(&page, "Emma");
    wait_for_menu(&page);

    page.before_each_page("const now = Date.now; Date.now = () => now() + 3 * 3600 * 1000;");
    page.reload();
    say_no(&page, "Emma");
    assert_eq!(stored_code(&page), Value::Null);
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_pupil_who_joins_just_after_a_lesson_starts_is_not_asked_again() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), SMALL_PHONE);
    wait_for_menu(&page);
    server.host("POST", "lessons", "{}");
    join(&page, "Emma");
    let mut other = server.player();
    other.ask("join Finn");
    more(&page).sees("#who", "Finn");
    page.reload();
    wait_for_menu(&page);
    page.sees("#my-name", "Emma");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_guest_stays_a_guest_when_somebody_joins_in_another_tab() {
    let server = Server::start(&[]);
    let mut page = Chromium::open(&server.url("/"), SMALL_PHONE);
    wait_for_menu(&page);
    page.open_window(&server.url("/"));
    join(&page, "Amy");
    page.turn_to(0).reload();
    page.sees("#my-name", "Guest");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_browser_that_holds_only_a_code_asks_and_rejoins() {
    let server = Server::start(&[]);
    let code = server.bot().join("Ann");
    let page = Chromium::open(&server.url("/board"), SMALL_PHONE);
    page.run(&format!("localStorage.setItem('laststick-code', '{code}')"));
    page.go(&server.url("/"));
    page.sees("#question", "Were you the last person");
    page.click("#is-me");
    page.sees("#my-name", "Ann");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_pupil_can_read_their_whole_name_on_a_phone_even_in_a_game() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), SMALL_PHONE);
    let name = "Mohammed Ali Abdul Rahman bin Abdullah (2)";
    join(&page, name);
    let is_whole = "const it = document.getElementById('my-name');
        const text = document.createRange();
        text.selectNodeContents(it);
        const [inner, outer] = [text, it].map((box) => box.getBoundingClientRect());
        return inner.right <= outer.right + 1 && outer.right <= innerWidth
            && it.scrollWidth <= it.clientWidth";
    assert_eq!(page.sees("#my-name", ""), name);
    assert_eq!(page.run(is_whole), true);
    page.click("#play");
    page.sees("#story", "Your turn.");
    assert_eq!(page.sees("#my-name", ""), name);
    assert_eq!(page.run(is_whole), true);
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn signing_out_gives_up_a_match_at_once() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), (1024, 768));
    join(&page, "Ann");
    let mut rival = server.bot();
    rival.join("Rival");
    start_match(&page, &mut rival);
    page.click("#sign-out");
    page.sees("#giving-up", "You will lose this match.");
    page.click("#confirm-sign-out");
    assert_eq!(rival.listen().event("over")["reason"], "quit");
    page.sees("#my-name", "Guest");
}
