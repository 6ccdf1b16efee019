//! The play page and the board, in real Chromium.

use crate::storage::Data;
use crate::support::{Chromium, REMOVE, Server, eventually};

pub(crate) const PHONE: (u32, u32) = (360, 740);
const HTML_NAME: &str = "<img src=x onerror=a()>";

pub(crate) fn wait_for_menu(page: &Chromium) {
    page.sees("main:not([inert]) #task-rules", "Take");
}

/// Opens More, unless it is open already.
pub(crate) fn more(page: &Chromium) -> &Chromium {
    wait_for_menu(page);
    if page.run("return document.getElementById('more').open") == false {
        page.click("#open-more");
    }
    page
}

/// Takes a name by the form, and returns its code.
pub(crate) fn join(page: &Chromium, name: &str) -> String {
    wait_for_menu(page);
    page.type_in("#name", &format!("{name}\n"));
    let code = page.sees("#my-code", "-");
    page.click("#close-code");
    code
}

/// The piles that the player faced in the game just over, and those that the opponent did.
pub(crate) fn faced(page: &Chromium) -> serde_json::Value {
    page.sees("#record", "You");
    page.run(
        "return [...document.querySelectorAll('#record ol')]
            .map((side) => [...side.children].map((it) => it.textContent))",
    )
}

/// Asks for each step of a hint, up to the one that gives the move away.
pub(crate) fn take_every_hint(page: &Chromium) {
    for next in ["can I win?", "a clue", "Hint: the"] {
        page.sees("#hint", next);
        page.click("#hint");
    }
    page.sees("#hint[aria-disabled=true]", "");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_game_by_clicks() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), PHONE);
    wait_for_menu(&page);
    page.look("menu");
    more(&page).type_in("#start-piles", "7");
    page.click("#play-chosen");
    take_every_hint(&page);
    page.sees("#lesson", "You can win: take 2");
    page.click(".stick:nth-child(1)");
    page.click(".stick:nth-child(4)");
    page.look("picking");
    page.click("#counts .main");
    page.sees("#story", "The computer took 1. Your turn.");
    assert_eq!(
        page.run("return document.querySelectorAll('.stick:not(.gone)').length"),
        4
    );
    page.click("#take-3");
    page.sees("#result", "You win!");
    page.click("#review");
    page.sees("#lesson", "no mistake");
    page.sees("#tally", "Won 1");
    assert_eq!(faced(&page), serde_json::json!([["7", "4"], ["5", "1"]]));
    page.look("won");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_game_by_keyboard_alone() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), PHONE);
    wait_for_menu(&page);
    more(&page).type_in("#start-piles", "7\n");
    page.sees("#story", "Your turn.");
    for (keys, expected) in [
        ("\t\t\n", "took 1. Your turn."),
        ("\t\n", "You win!"),
        ("\n", "7 sticks left"),
    ] {
        keys.chars().for_each(|key| page.press(&key.to_string()));
        eventually(|| {
            let said = page.run("return document.querySelector('#felt [role=status]').textContent");
            said.as_str().unwrap().contains(expected).then_some(())
        });
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_match_against_a_terminal_outlasts_a_reload() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), PHONE);
    join(&page, "Ann");
    let mut terminal = server.player();
    terminal.ask(&format!("join {HTML_NAME}"));
    terminal.ask("match Ann");
    page.sees("#invitations", HTML_NAME);
    page.look("invited");
    page.click("#invitations button");
    terminal.read_through("(yes or no): ");
    terminal.ask("yes");
    terminal.ask("3");
    page.sees("#story", &format!("{HTML_NAME} took 3. Your turn."));
    let left = page.sees(".count", "");

    page.reload();
    page.sees("#story", "Your turn.");
    page.sees("#clock", " s");
    assert_eq!(
        (page.sees(".count", ""), page.sees("#opponent", "")),
        (left, HTML_NAME.into())
    );
    page.look("match");
    page.click("#take-2");
    assert!(
        terminal
            .read_through(REMOVE)
            .contains("Ann removes 2 sticks.")
    );
    terminal.ask("resign");
    page.sees("#result", "You win!");
    assert_eq!(
        page.run("return document.querySelectorAll('img').length"),
        1
    );
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_page_rejoins_after_an_outage_and_the_next_pupil_can_sign_out() {
    let data = Data::new();
    let server = data.serve();
    let page = Chromium::open(&server.url("/"), PHONE);
    let code = join(&page, "Ann");
    let web = server.web_address().to_string();
    drop(server);
    page.sees("#offline", "You are offline.");
    page.look("offline");
    let server = Server::start(&["--data", &data.path, "--web-listen", &web]);
    eventually(|| (server.board()["players"][0] == "Ann").then_some(()));

    page.click("#sign-out");
    page.click("#confirm-sign-out");
    page.sees("#guest", "Take a name");
    page.reload();
    wait_for_menu(&page);
    page.type_in("#name", "ann\n");
    page.sees("#join-problem", "That name is taken.");
    page.click("#guest summary");
    page.type_in("#code", &format!("{code}\n"));
    page.sees("#my-name", "Ann");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_board_follows_play_and_a_restart_without_scrolling() {
    for size in [(1280, 720), (1920, 1080)] {
        let server = Server::start(&[]);
        let page = Chromium::open(&server.url("/board"), size);
        page.sees("#headcount", "Nobody is in yet.");
        let mut bots: Vec<_> = (0..30).map(|_| server.bot()).collect();
        for (number, bot) in bots.iter_mut().enumerate() {
            bot.join(&if number == 0 {
                HTML_NAME.into()
            } else {
                format!("Pupil {number}")
            });
            if number < 12 {
                bot.play("challenge");
            }
            bot.ask("match");
        }
        page.sees("#totals", "12 won");
        page.sees("#players", "Pupil 29");
        server.host("POST", "tasks", r#"{"kind": "matches"}"#);
        page.sees("#match-count", "15");
        page.sees("#top", HTML_NAME);
        page.look(&format!("board-{}", size.0));
        let clipped = "return [document.documentElement, ...document.querySelectorAll('.card')]
            .filter((it) => it.scrollHeight > it.clientHeight + 1).map((it) => it.id)";
        assert_eq!(page.run(clipped), serde_json::json!([]));

        let web = server.web_address().to_string();
        drop(server);
        page.sees("#offline", "not answering");
        let _restarted = Server::start(&["--web-listen", &web]);
        page.sees("#headcount", "Nobody is in yet.");
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn how_many_takes_any_digits_and_explains_a_fraction() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), PHONE);
    more(&page).click("#games [value=nim]");
    more(&page).type_in("#start-piles", "9 20 30\n");
    page.sees("#story", "Your turn.");
    page.type_in("#take-count", "1.5\n");
    page.sees("#problem", "how many to take as a whole number");
    for (typed, picked) in [("٧", 7), ("۳", 3), ("५", 5)] {
        page.type_in("#take-count", typed);
        let count = page.run("return document.querySelectorAll('.picked').length");
        assert_eq!(count, picked, "{typed}");
    }
    page.type_in("#take-count", "９\n");
    page.sees(".pile:first-child .count", "A0");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn name_fields_have_room_for_48_characters_of_any_script() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), PHONE);
    let name = "कि".repeat(48);
    page.type_in("#name", &name);
    assert_eq!(
        page.run("return document.querySelector('#name').value"),
        name
    );
    page.go(&server.url("/host"));
    let room = page.run("return document.querySelector('#new-name').maxLength");
    assert!(room.as_u64() >= Some(name.encode_utf16().count() as u64));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_pages_work_without_what_the_oldest_browsers_lack() {
    let server = Server::start(&[]);
    let page = Chromium::open("about:blank", PHONE);
    page.before_each_page("delete AbortSignal.timeout; delete HTMLElement.prototype.inert;");
    page.go(&server.url("/board"));
    page.sees("#headcount", "Nobody is in yet.");
    page.sees("#url", "localhost");
    page.go(&server.url(&format!("/host#{}", server.host_key())));
    page.sees("#title", "Lesson 1");
    page.go(&server.url("/"));
    wait_for_menu(&page);
    page.click("#play");
    page.sees("#story", "Your turn.");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn an_older_browser_is_told_so() {
    let server = Server::start(&[]);
    for missing in ["HTMLDialogElement", "structuredClone"] {
        let page = Chromium::open("about:blank", PHONE);
        page.before_each_page(&format!("delete window.{missing};"));
        for path in ["/", "/board", "/host"] {
            page.go(&server.url(path));
            page.sees("body", "This browser is too old");
        }
    }
}
