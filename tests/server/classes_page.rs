//! Classes, lists and cards on the teacher's page and the board, in real Chromium.

use serde_json::json;

use crate::board_page::{SIZES, assert_nothing_is_cut};
use crate::host_page::{downloaded, open, unfold_more};
use crate::support::{Chromium, Server, eventually};

const PLAIN: &str = include_str!("../data/lists/plain.csv");

/// Waits until the owner's page is that of this class, and opens More.
fn sees_class(page: &Chromium, title: &str) {
    page.sees("#class-links [aria-current]", title);
    unfold_more(page);
}

fn is_shown(page: &Chromium, selector: &str) -> bool {
    page.run(&format!(
        "return document.querySelector({selector:?}).offsetParent !== null"
    )) == true
}

/// Drops a file on the page. `bytes` is a JavaScript expression.
fn drop_file(page: &Chromium, bytes: &str) {
    page.run(&format!(
        "const dataTransfer = new DataTransfer();
         dataTransfer.items.add(new File([{bytes}], 'list.csv'));
         document.body.dispatchEvent(new DragEvent('drop', {{ dataTransfer, bubbles: true }}));"
    ));
}

fn confirm(page: &Chromium, consequence: &str) {
    page.sees("#consequence", consequence);
    page.click("#yes");
}

fn first_code(page: &Chromium) -> String {
    page.sees("#card-sheet .own-code", "-")
}

fn close_cards(page: &Chromium) {
    page.click("#close-cards");
}

fn name_of(server: &Server, code: &str) -> String {
    let joined = server.bot().ask(&format!("rejoin {code}")).event("joined");
    joined["name"].as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn two_classes_each_get_a_list_and_cards() {
    let server = Server::start(&[]);
    let page = open(&server);
    page.sees("#forgetful", "keeps nothing");
    for selector in ["#classes", "#class-title", "#list-only-field"] {
        assert!(!is_shown(&page, selector), "{selector}");
    }
    page.click("#add-class");
    page.type_in("#new-class-title", "7B/<i>\n");
    sees_class(&page, "7B/<i>");

    // The page must not decode the file, which is in UTF-16.
    let units: Vec<_> = format!("\u{feff}{PLAIN}Total\n").encode_utf16().collect();
    drop_file(&page, &format!("new Uint16Array({units:?})"));
    page.sees("#list-summary", "4 pupils are new.");
    let row = page.sees("#list-pupils li:nth-child(3)", "Mohammed Ali (2)");
    assert!(row.contains("0073") && row.contains("Told apart"), "{row}");
    page.sees(
        "#skipped",
        "Row 6 is left out (a total, a note or a test pupil): Total",
    );
    page.click("#import");
    page.sees("#cards-title", "4 cards");
    page.sees("#cards-local", "only on this computer");
    let code = first_code(&page);
    page.sees("#card-sheet li", &format!("rejoin {code}"));
    assert!(page.run("return document.querySelectorAll('#card-sheet svg').length") == 4);
    close_cards(&page);
    assert_eq!(name_of(&server, &code), "Zoë Núñez");
    page.type_in("#find", "0074");
    page.sees("#pupils li:only-child", "Niamh");
    assert!(!is_shown(&page, "#delete-unplayed"));
    page.click("#download-term");
    let term = downloaded(&page, |name| name == "laststick-7B-i-term.csv");
    assert!(term.contains("0074"), "{term}");

    page.click("#add-class");
    page.type_in("#new-class-title", "8A\n");
    sees_class(&page, "8A");
    page.click("#open-list");
    page.type_in("#list-text", "a;b;c\nLee;Ann;01\nRoy;Bo;02");
    page.sees("#sample", "Roy");
    assert!(is_shown(&page, "#list-doubt") && !is_shown(&page, "#import"));
    page.click("#pick-given [value='2']");
    page.click("#pick-family [value='1']");
    page.click("#pick-student_id [value='3']");
    page.click("#pick-first_row [value='2']");
    page.sees("#list-pupils li", "Ann Lee");
    page.click("#import");
    page.sees("#cards-title", "2 cards");
    close_cards(&page);
    assert!(!page.sees("#pupils", "Bo Roy").contains("Niamh"));

    page.click("#class-links li:nth-child(2) a");
    sees_class(&page, "7B");
    drop_file(&page, &json!(PLAIN).to_string());
    page.sees("#list-summary", "Nobody is new. 4 are already here");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn printing_again_keeps_the_codes_and_a_new_card_replaces_one() {
    let server = Server::start(&[]);
    let imported = server.host("POST", "list", "Ann Lee\nBo Roy\n");
    let page = open(&server);
    page.click("#print-cards");
    page.sees("#cards-title", "2 cards");
    page.sees("#card-sheet[lang=en]", "This is your code.");
    page.click("#card-language [value=zh-Hant]");
    page.sees("#card-sheet[lang=zh-Hant]", "這是你的代碼");
    assert_eq!(first_code(&page), imported["pupils"][0]["code"]);
    close_cards(&page);

    page.click(&format!("#pupil-{}", imported["pupils"][1]["id"]));
    page.click("#print-card");
    confirm(&page, "old card and code stop working");
    page.sees("#cards-title", "1 card ");
    assert_eq!(name_of(&server, &first_code(&page)), "Bo Roy");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn an_update_is_questioned_confirmed_and_undone() {
    let server = Server::start(&[]);
    server.make_class("8A");
    server.host("POST", "list", "學號,中文姓名,英文姓名,Student ID\n1,歐敏,AU MAN,S101\n2,何志豪,HO CHI HO,S102\n3,吳詠,NG WING,S103");
    let page = open(&server);
    page.sees("#pupils", "何志豪");
    let update = "1A, autumn\n學號,中文姓名,英文姓名,Student ID,性別\n1,歐敏,AU MAN,S101,F\n2,陳怡,CHAN YEE,S102,F\n3,何志豪,HO CHI HO,S104,M\n,,Printed by the office";
    drop_file(&page, &json!(update).to_string());
    page.sees("#list-heading", "Class list for ");
    page.sees("#list-questions", "Row 6: Printed by the office");
    page.click("#list-questions button:last-child");
    page.sees(
        "#list-questions",
        "The class has this id under another name.",
    );
    page.look("list-conflicts");
    assert!(!is_shown(&page, "#import"));
    page.click("#list-questions button");
    page.sees("#list-summary", "1 pupil is new. 2 are already here");
    page.sees("#list-columns", "Not used: “性別”");
    page.sees("#list-pupils li:last-child", "Not in this file");
    page.look("list-settled");
    page.click("#import");
    page.sees("#card-sheet li", "2. CHAN YEE 陳怡");
    page.look("list-cards");
    close_cards(&page);

    // A second try, as after a lost answer, still ends with the cards.
    drop_file(
        &page,
        &json!(update.replace("Printed by the office", "")).to_string(),
    );
    page.sees("#import", "Use this list");
    page.click("#import");
    page.sees("#card-sheet li", "CHAN YEE");
    close_cards(&page);
    page.sees("#pupils li:nth-child(2)", "CHAN YEE");
    page.click("#undo-import");
    confirm(&page, "1 pupil whom it added is deleted");
    page.click("#all-figures");
    page.sees("#pupils li:nth-child(2)", "S102");
    page.sees("#pupils li:nth-child(2)", "HO CHI HO");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_colleagues_link_opens_one_class_and_leaves_the_owners_key() {
    let server = Server::start(&[]);
    let class = server.make_class("8A");
    let page = open(&server);
    page.click(&format!("#class-{}", class.code));
    sees_class(&page, "8A");
    page.click("#open-class-settings");
    page.click("#new-key");
    confirm(&page, "earlier colleague’s link");
    page.click("#copy-link");
    page.sees("#copied", "Copied");
    let link = page.run("return document.querySelector('#colleague-link').value");
    assert_eq!(class.try_host("GET", "lesson", "").status(), 401);

    page.go(&server.url("/board"));
    page.go(link.as_str().unwrap());
    page.sees("#class-title", "8A");
    page.reload();
    unfold_more(&page);
    page.click("#pause");
    page.sees("#pause-title", "paused");
    for selector in ["#classes", "#add-class", "#backup", "#locked"] {
        assert!(!is_shown(&page, selector), "{selector}");
    }

    page.go(&server.url("/host"));
    page.click(&format!("#class-{}", class.code));
    sees_class(&page, "8A");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_colleagues_link_is_withdrawn() {
    let server = Server::start(&[]);
    let class = server.make_class("8A");
    let page = open(&server);
    page.click(&format!("#class-{}", class.code));
    sees_class(&page, "8A");
    page.click("#open-class-settings");
    assert_eq!(class.try_host("GET", "lesson", "").status(), 200);
    page.click("#no-key");
    confirm(&page, "their page is locked");
    eventually(|| (class.try_host("GET", "lesson", "").status() == 401).then_some(()));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_class_is_renamed_given_a_new_code_and_deleted() {
    let server = Server::start(&[]);
    let class = server.make_class("8A");
    let page = open(&server);
    page.click(&format!("#class-{}", class.code));
    sees_class(&page, "8A");
    page.click("#open-class-settings");
    page.type_in("#class-name", "9A\n");
    page.sees("#settings-title", "9A");
    page.click("#new-class-code");
    confirm(&page, "every printed card");
    let moved = eventually(|| {
        let classes = server.host("GET", "classes", "");
        let code = classes[1]["code"].as_str()?;
        (code != class.code).then(|| code.to_owned())
    });
    page.sees("#address", &moved);
    unfold_more(&page);
    page.click("#open-class-settings");
    page.click("#delete-class");
    confirm(&page, "cannot be brought back");
    page.sees("#welcome", "Nobody has joined");
    eventually(|| (page.run("return location.pathname") == "/host").then_some(()));
    assert_eq!(server.host("GET", "classes", "")[1], json!(null));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_board_has_the_title_code_and_count_of_its_class() {
    let server = Server::start(&[]);
    let title = "Year 8 mathematics, Wednesday afternoons, with Ms Okonkwo";
    let class = server.make_class(title);
    let (mut ann, _guest, _elsewhere) = (class.bot(), class.bot(), server.bot());
    ann.join("Ann");
    class.host("POST", "list", PLAIN);
    class.host("PATCH", "lesson", r#"{"list_only": true}"#);
    for size in SIZES {
        let page = Chromium::open(&server.url(&format!("/c/{}/board", class.code)), size);
        page.sees("#class-title", title);
        page.sees("#terminal", &format!("class {}", class.code));
        page.sees("#headcount", "1 pupil is here");
        page.sees("#guests", "1 guest");
        page.sees("#door", "class list");
        assert_nothing_is_cut(&page, "#join p");
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn two_classes_with_one_title_are_told_apart_by_their_codes() {
    let server = Server::start(&[]);
    let twins = ["7B", "7B"].map(|title| server.make_class(title).code);
    let page = open(&server);
    for code in twins {
        let title = format!("7B ({code})");
        page.click(&format!("#class-{code}"));
        sees_class(&page, &title);
        let tab = page.run("return document.title");
        assert!(tab.as_str().unwrap().starts_with(&title), "{tab}");
    }
}
