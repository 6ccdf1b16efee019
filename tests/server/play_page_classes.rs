//! The play page with several classes, cards and shared computers.

use serde_json::{Value, json};

use crate::browser::join;
use crate::play_page::start_match;
use crate::play_page_identity::say_yes;
use crate::support::{Chromium, Class, Server};

const SMALL_PHONE: (u32, u32) = (360, 640);

pub(crate) fn url_of(class: &Class<'_>) -> String {
    class.server.url(&format!("/c/{}/", class.code))
}

/// Imports a list, and returns each pupil's code.
pub(crate) fn enrol<const N: usize>(class: &Class<'_>, names: [&str; N]) -> [String; N] {
    let report = class.host("POST", "list", &format!("Name\n{}\n", names.join("\n")));
    std::array::from_fn(|at| report["pupils"][at]["code"].as_str().unwrap().to_owned())
}

pub(crate) fn card(class: &Class<'_>, code: &str) -> String {
    format!("{}#code={code}", url_of(class))
}

fn address(page: &Chromium) -> Value {
    page.run("return location.href")
}

fn stored(page: &Chromium) -> String {
    page.run("return JSON.stringify(localStorage)").to_string()
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn each_class_has_one_identity_however_its_address_is_written() {
    let server = Server::start(&[]);
    let class = server.make_class("7B");
    let page = Chromium::open(&server.url("/"), SMALL_PHONE);
    join(&page, "Ann");
    page.go(&url_of(&class));
    page.sees("#class-title", "7B");
    join(&page, "Bob");
    page.look("class");

    page.go(&url_of(&class).to_lowercase());
    say_yes(&page, "Bob");
    let first = server.host("GET", "lesson", "")["class_code"].clone();
    page.go(&server.url(&format!("/c/{}/", first.as_str().unwrap())));
    say_yes(&page, "Ann");
    assert_eq!(address(&page), server.url("/"));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_card_signs_in_and_leaves_the_last_pupil_their_match() {
    let server = Server::start(&[]);
    let class = server.make_class("7B");
    let [ann, bob, cy] = enrol(&class, ["Ann", "Bob", "Cy"]);
    let mut page = Chromium::open(&card(&class, &ann), SMALL_PHONE);
    page.sees("#my-name", "Ann");
    assert_eq!(address(&page), url_of(&class));
    let mut rival = class.bot();
    rival.join("Rival");
    start_match(&page, &mut rival);

    page.open_window(&card(&class, &bob));
    page.sees("#my-name", "Bob");
    page.go(&card(&class, &cy));
    page.sees("#my-name", "Cy");
    page.back();
    assert_eq!(address(&page), url_of(&class));
    assert!(stored(&page).contains(&cy));

    page.turn_to(0).click("#take-2");
    page.sees("#story", "You took 2.");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_closed_class_points_to_the_card_and_an_old_card_says_so() {
    let server = Server::start(&[]);
    let class = server.make_class("7B");
    let [old] = enrol(&class, ["Ann"]);
    class.host("PATCH", "lesson", r#"{"list_only": true}"#);
    let cards = class.host("POST", "cards", "{}");
    let page = Chromium::open(&card(&class, &old), SMALL_PHONE);
    page.sees("#join-problem", "This card is out of date");
    page.sees("#guest-note", "your card");
    assert_eq!(
        page.run("return document.getElementById('name').offsetParent"),
        json!(null)
    );
    page.look("old-card");
    page.go(&card(&class, cards["pupils"][0]["code"].as_str().unwrap()));
    page.sees("#my-name", "Ann");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_code_leads_to_its_own_class() {
    let server = Server::start(&[]);
    let class = server.make_class("7B");
    let [ann] = enrol(&class, ["Ann"]);
    let bob = server.bot().join("Bob");
    let page = Chromium::open(&server.url("/"), SMALL_PHONE);
    page.click("#guest summary");
    page.type_in("#code", &format!("{ann}\n"));
    page.sees("#my-name", "Ann");
    assert_eq!(address(&page), url_of(&class));

    page.go(&card(&class, &bob));
    page.sees("#my-name", "Bob");
    assert_eq!(address(&page), server.url("/"));
    assert_eq!(
        page.run("return localStorage.getItem('laststick-code')"),
        bob
    );
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_class_that_has_moved_or_gone_is_not_called_offline() {
    let server = Server::start(&[]);
    let [moved, deleted] = ["7B", "8A"].map(|title| server.make_class(title));
    let page = Chromium::open(&url_of(&moved), SMALL_PHONE);
    join(&page, "Ann");
    let path = format!("classes/{}", moved.code);
    server.host("PATCH", &path, r#"{"new_code": true}"#);
    page.sees("#offline", "new address");

    page.go(&url_of(&deleted));
    join(&page, "Bob");
    server.host("DELETE", &format!("classes/{}", deleted.code), "");
    page.sees("#offline", "has been deleted");
    page.look("deleted");
}
