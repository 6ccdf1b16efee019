//! What a player needs for the next move is in view together, whatever the piles.

use serde_json::json;

use crate::browser::{join, more, take_every_hint};
use crate::play_page::start_match;
use crate::support::{Chromium, Server, eventually};

pub(crate) const SMALL_SCREENS: [(u32, u32); 2] = [(360, 640), (1366, 650)];

/// Lists what matches `selectors` and is missing, off the screen, or under something else. A stick
/// must also be inside its own pile's row.
const FAULTS: &str = "
    const faults = [];
    for (const selector of selectors) {
        const found = [...document.querySelectorAll(selector)].filter((it) => it.offsetParent);
        if (!found.length) faults.push(`${selector} is missing`);
        for (const it of found) {
            const {left, top, right, bottom} = it.getBoundingClientRect();
            const [x, y] = [(left + right) / 2, (top + bottom) / 2];
            const row = it.closest('.pile')?.getBoundingClientRect();
            const hit = document.elementFromPoint(x, y);
            // A button that is greyed out lets a tap through to what holds it.
            const isIdle = it.matches('[aria-disabled=true]') && hit?.contains(it);
            if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight)
                faults.push(`${selector} is off the screen`);
            else if (!it.contains(hit) && !isIdle)
                faults.push(`${selector} is covered`);
            else if (row && (y < row.top || y > row.bottom))
                faults.push(`${selector} is out of its row`);
        }
    }
    return [...new Set(faults)]";

#[track_caller]
fn assert_in_view(page: &Chromium, name: &str, selectors: &[&str]) {
    let always = ["#story", ".count", ".stick:not(.gone)", "#controls button"];
    assert_all_in_view(page, name, &[&always, selectors].concat());
}

#[track_caller]
pub(crate) fn assert_all_in_view(page: &Chromium, name: &str, selectors: &[&str]) {
    // The page takes no taps for a moment after its controls change, and sticks move as they go.
    let is_still = "return !document.querySelector('.shifting')
        && document.getAnimations().every((it) => it.playState !== 'running')";
    eventually(|| (page.run(is_still) == true).then_some(()));
    let selectors = json!(selectors);
    let faults = page.run(&format!("const selectors = {selectors}; {FAULTS}"));
    page.look(name);
    assert_eq!(faults, json!([]), "{name}");
}

fn long_name(first: &str) -> String {
    format!("{first:W<48}")
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn any_piles_fit_with_the_move_the_controls_and_the_result() {
    for size in SMALL_SCREENS {
        let server = Server::start(&[]);
        let page = Chromium::open(&server.url("/"), size);
        join(&page, "Ann");
        let games = [
            ("nim", "1 2 3 4 5 6 7 8".to_owned()),
            ("sticks", "100".to_owned()),
            ("nim", "1000 ".repeat(8)),
        ];
        for (number, (game, piles)) in games.iter().enumerate() {
            let name = format!("piles-{number}-{}", size.0);
            more(&page).click(&format!("#games [value={game}]"));
            page.click("[name=first][value=computer]");
            more(&page).type_in("#start-piles", &format!("{piles}\n"));
            page.sees("#story", "The computer took");
            page.sees("#story", "Your turn.");
            assert_in_view(&page, &name, &[]);

            let mut inviter = server.bot();
            inviter.join(&long_name(&format!("Pupil {number} ")));
            inviter.ask("match Ann");
            page.sees("#invitations", "invites you");
            take_every_hint(&page);
            page.sees("#lesson", "win");
            let extras = ["#invitations li", "#lesson"];
            assert_in_view(&page, &format!("{name}-hint"), &extras);

            page.click("#resign");
            page.sees("#result", "You lose");
            let parts = ["#result", "#story", "#record", "#controls button"];
            assert_all_in_view(&page, &format!("{name}-over"), &parts);
            page.click("#back");
        }
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_match_shows_the_clock_beside_a_long_name_and_a_notice() {
    for size in SMALL_SCREENS {
        let server = Server::start(&[]);
        let page = Chromium::open(&server.url("/"), size);
        join(&page, "Ann");
        let mut rival = server.bot();
        rival.join(&long_name("Rival "));
        start_match(&page, &mut rival);
        server.host("PUT", "tournament", r#"{"minutes": 5}"#);
        page.sees("#news", "A tournament is on");
        drop(rival);
        page.sees("#away", "to come back");
        let name = format!("match-{}", size.0);
        assert_in_view(&page, &name, &["#clock", "#away", "#news"]);
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn advice_leaves_the_buttons_clear_on_a_phone_on_its_side() {
    for size in [(667, 375), (683, 325)] {
        let server = Server::start(&[]);
        let page = Chromium::open(&server.url("/"), size);
        join(&page, "Ann");
        assert_all_in_view(&page, "sideways-menu", &["#play", "#open-more"]);
        page.click("#play");
        take_every_hint(&page);
        assert_in_view(&page, &format!("sideways-hint-{}", size.0), &["#lesson"]);
        page.click("#take-1");
        page.sees("#story", "The computer took");
        page.click("#resign");
        page.click("#review");
        page.sees("#lesson", "At 21");
        let parts = ["#lesson", "#result", "#record li", "#controls button"];
        assert_all_in_view(&page, &format!("sideways-review-{}", size.0), &parts);
    }
}
