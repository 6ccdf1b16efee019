//! The play page through reloads, second tabs, double taps and a network that drops.

use std::time::Duration;

use serde_json::json;

use crate::browser::{PHONE, faced, join, more, wait_for_menu};
use crate::support::{Bot, Chromium, Proxy, Server, eventually};

pub(crate) fn open_through_proxy(server: &Server) -> (Proxy, Chromium) {
    let proxy = Proxy::to(server.web_address());
    let page = Chromium::open(&format!("http://{}/", proxy.address), PHONE);
    wait_for_menu(&page);
    (proxy, page)
}

pub(crate) fn stored_code(page: &Chromium) -> serde_json::Value {
    page.run("return localStorage.getItem('laststick-code')")
}

pub(crate) fn is_hidden(page: &Chromium, id: &str) -> bool {
    page.run(&format!(
        "return !document.getElementById('{id}').offsetParent"
    )) == true
}

/// Presses a button twice before any answer can have come.
pub(crate) fn tap_twice(page: &Chromium, id: &str) {
    page.run(&format!(
        "const button = document.getElementById('{id}'); button.click(); button.click()"
    ));
}

/// Has `rival` invite Ann, who accepts, and leaves it to her to move after a 3 is taken.
pub(crate) fn start_match(page: &Chromium, rival: &mut Bot) {
    rival.ask("match Ann");
    page.click("#invitations button");
    while rival.prompt["for"] != "first" {
        rival.listen();
    }
    rival.ask("yes");
    rival.ask("3");
    page.sees("#story", "took 3. Your turn.");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_guest_keeps_a_practice_game_and_the_tally_through_reload_back_and_a_drop() {
    let server = Server::start(&[]);
    let (proxy, page) = open_through_proxy(&server);
    more(&page).type_in("#start-piles", "13\n");
    page.click("#resign");
    page.sees("#tally", "Lost 1");
    page.click("#again");
    page.click("#take-1");
    page.sees("#story", "The computer took");
    page.sees("#story", "Your turn.");
    let left = page.sees(".count", "");

    let connections = || server.metric("connections_total{transport=\"websocket\"}");
    let leave_and_come_back = || {
        page.go(&server.url("/healthz"));
        page.back();
    };
    let interruptions: [&dyn Fn(); 3] =
        [&|| page.reload(), &leave_and_come_back, &|| proxy.reset()];
    for interrupt in interruptions {
        let before = connections();
        interrupt();
        eventually(|| (connections() > before).then_some(()));
        page.sees("main:not([inert]) #story", "Your turn.");
        assert_eq!(page.sees(".count", ""), left);
        page.sees("#tally", "Won 0 · Lost 1");
    }

    page.click("#resign");
    page.sees("#tally", "Lost 2");
    page.reload();
    page.sees("#result", "You lose");
    page.click("#again");
    page.sees(".count", "13");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_code_that_is_corrected_at_once_is_kept() {
    let server = Server::start(&[]);
    let code = server.bot().join("Ann");
    let page = Chromium::open(&server.url("/"), PHONE);
    page.click("#guest summary");
    page.run(&format!(
        "for (const code of ['AAAA-AAAA', '{code}']) {{
            document.getElementById('code').value = code;
            document.getElementById('rejoin').click();
        }}"
    ));
    page.sees("#my-name", "Ann");
    assert_eq!(stored_code(&page), code);
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn double_taps_on_a_slow_network_do_one_thing() {
    let server = Server::start(&[]);
    let (proxy, page) = open_through_proxy(&server);
    // This records every complaint, and whether Take could be hit in the instant that it appeared.
    page.run(
        "window.complaints = new Set();
        new MutationObserver(() => {
            for (const id of ['problem', 'join-problem'])
                complaints.add(document.getElementById(id).textContent);
            const take = document.getElementById('take-2');
            if (take) window.wasExposed ??= getComputedStyle(take).pointerEvents !== 'none';
        }).observe(document.body, {subtree: true, childList: true})",
    );
    proxy.delay(Duration::from_millis(150));

    page.type_in("#name", "Ann");
    tap_twice(&page, "join");
    page.click("#close-code");
    more(&page).click("[name=level][value=perfect]");
    tap_twice(&page, "play-chosen");
    page.sees("#story", "Your turn.");
    page.sees(".count", "21");
    tap_twice(&page, "take-1");
    page.sees("#story", "The computer took 3. Your turn.");
    tap_twice(&page, "resign");
    page.sees("#result", "You lose");
    page.click("#review");
    page.sees("#lesson", "1. At 21");

    assert_eq!(faced(&page), json!([["21", "17"], ["20"]]));
    page.sees("#tally", "Won 0 · Lost 1");
    assert_eq!(
        page.run("return [[...complaints], wasExposed]"),
        json!([[""], false])
    );
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_silent_drop_is_noticed_and_the_result_that_it_hid_is_told() {
    let server = Server::start(&[]);
    let (proxy, page) = open_through_proxy(&server);
    join(&page, "Ann");
    let mut rival = server.bot();
    rival.join("Rival");
    start_match(&page, &mut rival);

    proxy.cut();
    eventually(|| (!is_hidden(&page, "offline")).then_some(()));
    rival.client.send("resign\n");
    eventually(|| (server.board()["matches_in_progress"] == 0).then_some(()));
    proxy.reset();
    page.sees("#result", "You win!");
    page.sees("#story", "gave up.");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_inviter_hears_not_now_and_an_absent_opponent_stays_marked() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), PHONE);
    join(&page, "Ann");
    let mut first = server.bot();
    first.join("First");
    first.ask("match Ann");
    page.click("#Not-now-First");
    assert_eq!(first.listen().topic("declined")["name"], "Ann");

    let mut rival = server.bot();
    rival.join("Rival");
    start_match(&page, &mut rival);
    drop(rival);
    let said = page.sees("#away", "s to come back");
    page.click("#take-1");
    page.sees("#story", "You took 1.");
    eventually(|| (page.sees("#away", "s to come back") != said).then_some(()));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn everybody_is_listed_in_alphabetical_order() {
    let server = Server::start(&[]);
    let names: Vec<_> = (1..=40).map(|number| format!("Pupil {number}")).collect();
    let mut bots: Vec<_> = names.iter().map(|_| server.bot()).collect();
    for (bot, name) in bots.iter_mut().zip(names.iter().rev()) {
        bot.join(name);
    }
    bots[0].ask("match");
    let page = Chromium::open(&server.url("/"), PHONE);
    join(&page, "Ann");
    more(&page);
    let listed = "return [...document.querySelectorAll('#who .name')].map((it) => it.textContent)";
    eventually(|| (page.run(listed) == json!(names)).then_some(()));
    more(&page).type_in("#find", "pupil 40");
    page.sees("#who li:only-child", "wants a match");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_guests_mistake_wins_and_challenge_outlast_reloads_and_count_once() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), PHONE);
    more(&page).click("[name=level][value=perfect]");
    page.type_in("#start-piles", "7\n");
    page.click("#take-1");
    page.sees("#story", "The computer took 1. Your turn.");
    page.reload();
    page.click("#take-3");
    page.sees("#story", "The computer took 1. Your turn.");
    page.click("#take-1");
    page.click("#review");
    page.sees("#lesson", "You lost the game at move 1.");
    assert_eq!(faced(&page), json!([["7", "5", "1"], ["6", "2"]]));
    page.click("#back");

    more(&page).type_in("#start-piles", "2\n");
    for wins in 1..=2 {
        page.sees("#story", "Your turn.");
        // The page holds the computer's last move back for a moment, and reloads before showing it.
        page.run(
            "new MutationObserver((_, observer) => { observer.disconnect(); location.reload(); })
                .observe(document.getElementById('position'), {childList: true})",
        );
        page.click("#take-1");
        page.sees("#result", "You win!");
        page.sees("#tally", &format!("Won {wins} · Lost 1"));
        page.click(if wins == 1 { "#again" } else { "#back" });
    }
    assert_eq!(server.board()["won"], 2);

    page.reload();
    join(&page, "Ann");
    page.sees("#my-name", "Ann");
    page.sees("#tally", "Won 2 · Lost 1");
    page.click("#sign-out");
    page.click("#confirm-sign-out");
    page.sees("#tally", "Won 0 · Lost 0");

    more(&page).click("#challenge");
    let pile = page.sees(".count", "");
    page.reload();
    page.sees("#story", "Who should go first?");
    assert_eq!(page.sees(".count", ""), pile);
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_main_button_follows_the_lesson_and_the_rest_is_behind_more() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/"), PHONE);
    join(&page, "Ann");
    server.host("PATCH", "lesson", r#"{"game": "candies"}"#);
    page.sees("#task-title", "Candies");
    let controls = "return [...document.querySelectorAll('button, input, select, summary')]
        .filter((it) => it.checkVisibility()).map((it) => it.id)";
    assert_eq!(
        page.run(controls),
        json!(["language", "sign-out", "play", "open-more"])
    );
    more(&page).click("#games [value=nim]");
    page.click("#play");
    page.sees("#title", "Candies");
    page.click("#resign");
    page.click("#back");

    server.host("PUT", "tournament", r#"{"minutes": 5}"#);
    page.click("#play-tournament");
    page.sees("#waiting-note", "somebody new");
}
