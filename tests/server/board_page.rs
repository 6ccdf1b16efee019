//! The projector's page, in real Chromium.

use serde_json::json;

use crate::support::{Bot, Chromium, Server};

pub(crate) const SIZES: [(u32, u32); 3] = [(360, 640), (1366, 650), (1920, 1080)];

const TEN_MINUTES: &str = r#"{"minutes": 10}"#;

/// Connected pupils with long names.
pub(crate) fn pupils(server: &Server, count: usize) -> Vec<Bot> {
    let join = |number| {
        let mut bot = server.bot();
        bot.join(&format!("Mohammed Abdul Rahman Al-Farsi {number}"));
        bot
    };
    (0..count).map(join).collect()
}

/// Has each pair play a match to its end, so that half of the class has a point.
pub(crate) fn play_a_round(class: &mut [Bot]) {
    for pair in class.chunks_mut(2) {
        std::thread::scope(|scope| {
            for bot in pair {
                scope.spawn(|| bot.play("match"));
            }
        });
    }
}

/// Checks that each of these elements shows all that it holds, within its card and below the
/// card's heading.
#[track_caller]
pub(crate) fn assert_nothing_is_cut(page: &Chromium, selector: &str) {
    let script = format!(
        "const all = [...document.querySelectorAll({selector:?})].filter((it) => it.offsetParent);
         const isCut = (it) => {{
           const card = it.closest('.card');
           const [own, outer, heading] = [it, card, card.querySelector('h2')]
             .map((element) => element?.getBoundingClientRect());
           const clips = getComputedStyle(it).overflow !== 'visible';
           return own.right > outer.right || own.bottom > outer.bottom
             || own.top < (heading?.bottom ?? outer.top)
             || it.scrollWidth > it.clientWidth + 1
             || (clips && it.scrollHeight > it.clientHeight + 1);
         }};
         return [all.length > 0, all.filter(isCut).map((it) => it.textContent)];"
    );
    assert_eq!(page.run(&script), json!([true, []]));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_podium_names_all_of_fifteen_who_tie() {
    let server = Server::start(&[]);
    let mut class = pupils(&server, 30);
    server.host("PUT", "tournament", TEN_MINUTES);
    play_a_round(&mut class);
    server.host("DELETE", "tournament", "");
    for size in SIZES {
        let page = Chromium::open(&server.url("/board"), size);
        let podium = page.sees("#podium", "1 point each");
        assert_eq!(podium.matches("Al-Farsi").count(), 15);
        assert_nothing_is_cut(&page, ".names, .name");
        page.look(&format!("podium-{}", size.0));
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn lists_that_do_not_fit_take_turns_and_cut_no_name() {
    let server = Server::start(&[]);
    let mut class = pupils(&server, 30);
    play_a_round(&mut class);
    let page = Chromium::open(&server.url("/board"), (1366, 650));
    for name in ["Al-Farsi 0", "Al-Farsi 29"] {
        page.sees("#players", name);
        assert_nothing_is_cut(&page, "#players, .name");
    }
    server.host("POST", "tasks", r#"{"kind": "matches"}"#);
    page.sees("#top", "and 5 more with 1 point");
    for pupil in &mut class[..8] {
        pupil.client.send("match\n");
    }
    page.sees("#match-count", "4");
    assert_nothing_is_cut(&page, "#top, .name, #task p");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_podium_whose_winner_was_removed_says_only_what_is_true() {
    let server = Server::start(&[]);
    let mut class = pupils(&server, 2);
    server.host("PUT", "tournament", TEN_MINUTES);
    play_a_round(&mut class);
    server.host("DELETE", "tournament", "");
    let players = server.host("GET", "players", "");
    let mut players = players.as_array().unwrap().iter();
    let winner = &players.find(|it| it["points"] == 1).unwrap()["id"];
    server.host(
        "PATCH",
        &format!("players/{winner}"),
        r#"{"removed": true}"#,
    );
    let page = Chromium::open(&server.url("/board"), (1366, 650));
    page.sees("#no-podium", "Nobody in the class has a point");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_countdown_the_door_and_the_pause_are_shown_as_they_are() {
    let server = Server::start(&[]);
    server.host("PUT", "tournament", TEN_MINUTES);
    let settings = r#"{"door_closed": true, "chart_revealed": true}"#;
    server.host("PATCH", "lesson", settings);
    let page = Chromium::open(&server.url("/board"), (1366, 650));
    page.sees("#small-countdown", ":");
    assert!(!page.sees("#door", "closed").contains("Scan"));

    let message = "👩\u{200d}🏫 WWWWWW".repeat(20);
    server.host("PUT", "pause", &json!({"message": message}).to_string());
    page.sees("#pause", &message);
    let fits = page.run("return pause.scrollHeight <= pause.clientHeight + 1");
    assert_eq!(fits, true);
    page.look("chart-and-pause");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_board_goes_from_joining_to_the_task_in_either_language_and_breaks_no_name() {
    const NAMES: [&str; 2] = [
        "Aleksandra Maria Wojciechowska",
        "Christopher LAU Hiu Lok 劉曉樂",
    ];
    let server = Server::start(&[]);
    let mut class = NAMES.map(|name| {
        let mut bot = server.bot();
        bot.join(name);
        bot.play("challenge");
        bot
    });
    let page = Chromium::open(&server.url("/board?lang=zh-HK"), (1024, 768));
    page.sees("html[lang=zh-Hant] #headcount", "已有 2 位學生加入。");
    page.sees("#players", "劉曉樂");

    server.host("POST", "tasks", r#"{"kind": "play"}"#);
    page.sees("#top", "劉曉樂");
    let broken_words = page.run(
        "return [...document.querySelectorAll('#top .name')].flatMap(({ firstChild: text }) =>
           [...text.data.matchAll(/\\S+/g)].filter(({ index, 0: word }) => {
             const range = new Range();
             range.setStart(text, index);
             range.setEnd(text, index + word.length);
             return range.getClientRects().length > 1;
           }))",
    );
    assert_eq!(broken_words, json!([]));

    server.host("POST", "tasks", r#"{"kind": "claim"}"#);
    class[0].client.send("task\nclaim 4n+1\n");
    page.sees("#done", "2 人中有 1 人完成");
    let shown = page.sees("main", "找規律");
    assert!(
        !shown.contains("Wojciechowska") && !shown.contains("stick"),
        "{shown}"
    );
    page.click("#language [value=en]");
    page.sees("html[lang=en] #done", "1 of 2 finished");
    page.sees("#rules", "Take 1 to 3 sticks");

    server.host("POST", "lessons", "{}");
    page.sees("#players", "Wojciechowska");
}
