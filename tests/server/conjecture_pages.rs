//! Marks, claims, quizzes, made-up rules and the teacher's own game, on the teacher's page and the
//! board, in real Chromium.

use serde_json::json;

use crate::board_page::{SIZES, assert_nothing_is_cut};
use crate::host_page::{intercept, open, unfold_more};
use crate::support::{Bot, Chromium, Server, eventually};

const TEACHER: usize = 0;

fn claimant(server: &Server, name: &str, claims: &[&str]) -> Bot {
    let mut bot = server.bot();
    bot.join(name);
    for claim in claims {
        bot.ask(&format!("claim {claim}"));
    }
    bot
}

pub(crate) fn wait_until_hidden(page: &Chromium, selector: &str) {
    let script = format!("return !document.querySelector({selector:?})?.offsetParent");
    eventually(|| (page.run(&script) == true).then_some(()));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_register_and_the_dialog_give_the_marks_of_each_game() {
    let server = Server::start(&[]);
    let mut ann = claimant(&server, "Ann", &["1 3 5", "4n+1"]);
    let _bob = claimant(&server, "Bob", &["1 5"]);
    for line in ["22", "3", "resign", "quiz"] {
        ann.ask(line);
    }
    for _ in 0..8 {
        ann.ask("0");
    }
    let page = open(&server);
    page.sees("#marks-game", "sticks");
    page.click("#all-figures");
    // This claim holds, but is too short to be the rule.
    page.type_in("#find", "Bob");
    page.sees("#pupils li:only-child", "1 claim, without the rule");
    page.type_in("#find", "Ann");
    page.sees("#pupils li:only-child", "rule at try 2");
    page.sees("#pupils .figures", "/8");

    server.host("PATCH", "lesson", r#"{"game": "nim"}"#);
    page.sees("#marks-game", "nim");
    assert!(!page.sees("#pupils", "Ann").contains("rule at try"));
    page.click("#pupil-1");
    let evidence = server.host("GET", "players/1/evidence", "");
    let why = evidence[0]["why"].as_str().unwrap();
    for text in ["sticks", why, "Dealt", "✗ 22", "fails at 3", "1 quiz"] {
        page.sees("#evidence", text);
    }
    page.sees("#evidence", "Chosen positions, 0 of 1 right");
    page.look("evidence");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_chart_marks_what_is_proved_whatever_the_share() {
    let server = Server::start(&[]);
    let page = open(&server);
    let bars = json!([
        {"at": 4, "seen": 50, "won": 0, "losing": false},
        {"at": 5, "seen": 3, "won": 2, "losing": true},
    ]);
    let with_bars = format!(
        "if (path !== 'lesson') return;
         const chart = {{ by: 'pile_size', bars: {bars} }};
         return new Response(JSON.stringify({{ ...(await (await real()).json()), chart }}));"
    );
    intercept(&page, &with_bars);
    page.sees("#chart .legend", "proved to lose");
    let marked = "return [...document.querySelectorAll('.losing b')].map((it) => it.textContent)";
    assert_eq!(page.run(marked), json!(["5"]));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_quiz_is_set_and_counted_and_outlasts_its_lesson() {
    let server = Server::start(&[]);
    let page = open(&server);
    let [_ann, mut bob] = ["Ann", "Bob"].map(|name| claimant(&server, name, &[]));
    bob.ask("21");
    page.click("#set-quiz");
    page.sees("#tasks", "0 of 2 done");
    page.sees("#pupils", "in a quiz");
    bob.client.send("resign\n");
    for row in ["first", "last"] {
        page.sees(&format!("#pupils li:{row}-child"), "in a quiz");
    }

    page.click("#start-lesson");
    let said = page.sees("#consequence", "2 pupils are in a quiz");
    assert!(!said.contains("playing") && said.contains("Open tasks stay open"));
    page.click("#yes");
    page.sees("#pupils", "ready");
    page.sees("#tasks .tag", "Open");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_teacher_sees_every_claim_and_the_board_counts_those_it_leaves_out() {
    let server = Server::start(&[]);
    let _class: Vec<_> = (2..32)
        .map(|at| claimant(&server, &format!("Pupil {at}"), &[&format!("2 {}", at + 1)]))
        .collect();
    let _finder = claimant(&server, "Ann", &["4n+1"]);
    let mut page = open(&server);
    page.click("#claims-preview summary");
    page.sees("#claims-game", "31 claims about sticks");
    page.sees("#claims li:first-child", "4n+1");
    assert_eq!(page.run("return claims.children.length"), 31);

    page.click("#claims_shown [value=all]");
    page.open_window(&server.url("/board"));
    page.sees("#conjectures h2", "in Sticks");
    page.sees("#more-claims", "and 19 more");
    assert_nothing_is_cut(&page, "#claims, .claim, #more-claims");
    server.host("PATCH", "lesson", r#"{"rules": "1-4 wins"}"#);
    page.sees("#conjectures h2", "in Our game");
    page.sees("#claims-rules", "1 to 4");
    wait_until_hidden(&page, "#more-claims");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_teacher_makes_up_rules_and_a_listed_game_ends_them() {
    let server = Server::start(&[]);
    let rules = || server.host("GET", "lesson", "")["made_up_rules"].clone();
    let page = open(&server);
    for control in ["#change-rules", "#may-take-5", "#last-wins", "#use-rules"] {
        page.click(control);
    }
    page.sees("#rules", "Take 1 to 3 or 5 a turn");
    page.sees("#game option:checked", "ours");
    assert_eq!(rules(), "1-3,5 wins");

    page.reload();
    unfold_more(&page);
    page.click("#change-rules");
    page.sees("#rules-dialog", "its own labels");
    for control in ["#may-take-2", "#may-take-20", "#use-rules"] {
        page.click(control);
    }
    page.sees("#rules", "20");
    assert_eq!(rules(), "1,3,5,20 wins");

    page.click("#game option:first-child");
    page.sees("#rules", "Take 1 to 3 a turn");
    assert!(rules().is_null());
    assert!(!page.sees("#game", "sticks").contains("ours"));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_board_only_counts_right_claims_until_they_are_revealed() {
    let server = Server::start(&[]);
    let _class = [("Ann", "4n+1"), ("Bob", "1 3 5"), ("Cy", "5 3 1")]
        .map(|(name, claim)| claimant(&server, name, &[claim]));
    let mut page = open(&server);
    page.click("#claims_shown [value=wrong]");
    let board = page.open_window(&server.url("/board"));
    page.sees("#hidden-claims", "1 pupil has");
    page.sees("#claims", "2 pupils");
    let shown = page.sees("main", "fails at 3");
    assert!(!shown.contains("4n+1") && !shown.contains("Bob"), "{shown}");

    page.turn_to(TEACHER).click("#claims_shown [value=all]");
    page.turn_to(board).sees("#claims .holds", "4n+1");
    wait_until_hidden(&page, "#hidden-claims");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_teacher_plays_on_the_board_until_a_tournament_needs_it() {
    let server = Server::start(&[]);
    let mut page = open(&server);
    page.type_in("#demonstration-piles", "six\n");
    page.sees("#problem", "whole numbers");
    page.type_in("#demonstration-piles", "6\n");
    page.sees("#takings", "6 left");
    page.sees("#undo[aria-disabled=true]", "Undo");
    page.click("#take-A-2");
    let board = page.open_window(&server.url("/board"));
    page.sees("#last-move", "Player 1 took 2 sticks.");
    page.sees("#turn", "Player 2 to move");
    page.sees("#piles b", "4");

    page.turn_to(TEACHER).click("#computer-move");
    page.sees("#takings", "1 left");
    wait_until_hidden(&page, "#take-A-2");
    page.click("#take-A-1");
    page.sees("#computer-move[aria-disabled=true]", "Computer");
    page.turn_to(board).sees("#turn", "Player 2 wins");
    page.turn_to(TEACHER).click("#undo");
    page.turn_to(board).sees("#turn", "Player 1 to move");

    server.host("PATCH", "lesson", r#"{"claims_shown": "wrong"}"#);
    page.turn_to(TEACHER);
    for (button, answer) in [("#start-lesson", "no"), ("#start-tournament", "yes")] {
        page.click(button);
        page.sees("#consequence", "The claims come off the board.");
        page.sees("#consequence", "Your game on the board ends.");
        page.click(&format!("#confirm [value={answer}]"));
    }
    page.turn_to(board).sees("#work-title", "Tournament");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn whatever_shares_the_board_fits_and_leaves_the_countdown() {
    let server = Server::start(&[]);
    let claims = |first: u32| (first..first + 30).map(|pile| format!("{pile} "));
    let _class: Vec<_> = (1..=12)
        .map(|at| {
            claimant(
                &server,
                &format!("Pupil {at}"),
                &[&claims(at).collect::<String>()],
            )
        })
        .collect();
    for size in SIZES {
        server.host("PUT", "tournament", r#"{"minutes": 10}"#);
        server.host("PATCH", "lesson", r#"{"claims_shown": "all"}"#);
        let page = Chromium::open(&server.url("/board"), size);
        page.sees("#small-countdown", ":");
        assert_nothing_is_cut(&page, "#claims, .claim");
        server.host("PATCH", "lesson", r#"{"chart_revealed": true}"#);
        page.sees("#reveal", "How often");
        page.sees("#small-countdown", ":");
        let start = json!({"do": "start", "piles": vec![200; 8]});
        server.host("POST", "demonstration", &start.to_string());
        page.sees("#turn", "Player 1");
        page.sees("#small-countdown", ":");
        assert_nothing_is_cut(&page, "#claims, .claim, #piles, #demonstration-rules");
        page.look(&format!("stage-{}", size.0));
        server.host("DELETE", "tournament", "");
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn piles_take_any_comma_and_every_quick_press_of_undo_counts() {
    let server = Server::start(&[]);
    let page = open(&server);
    page.type_in("#demonstration-piles", "99999999999\n");
    page.sees("#problem", "1 to 200 each");
    page.type_in("#demonstration-piles", "3，4，5\n");
    page.sees("#takings", "C: 5 left");
    let take = r#"{"do": "take", "pile": "C", "count": 1}"#;
    for _ in 0..5 {
        server.host("POST", "demonstration", take);
    }
    page.sees("#takings", "C: 0 left");
    page.run(
        "undo.scrollIntoView({ block: 'center' });
         const { x, y } = undo.getBoundingClientRect();
         window.press = (detail) => document.elementFromPoint(x + 9, y + 9)
           .dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, detail }));
         [1, 2, 3, 4].forEach(press);",
    );
    page.sees("#takings", "C: 4 left");
    page.run("press(1)");
    page.sees("#takings", "C: 5 left");
    page.run("press(1)");
    page.click("#take-A-1");
    page.sees("#takings", "A: 2 left");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_board_keeps_the_charts_numbers_apart_and_plays_candies_with_candies() {
    let server = Server::start(&[]);
    let page = Chromium::open(&server.url("/board"), (1280, 720));
    page.sees("#headcount", "Nobody");
    intercept(
        &page,
        "const bars = Array.from({ length: 40 }, (_, at) => ({ at: at + 1, seen: 9, won: 5, losing: at % 4 === 0 }));
         return Response.json({ ...(await (await real()).json()), chart: { by: 'pile_size', bars } });",
    );
    page.sees("#chart li:last-child b", "25");
    let is_clear = page.run(
        "const labels = [...chart.querySelectorAll('li b')].map((it) => it.getBoundingClientRect());
         return labels.slice(1).every(({ left }, at) => left - labels[at].right > 8)
           && labels.at(-1).right < chart.getBoundingClientRect().right;",
    );
    assert_eq!(is_clear, true);

    server.host("PATCH", "lesson", r#"{"game": "candies"}"#);
    for step in [
        r#"{"do": "start"}"#,
        r#"{"do": "take", "pile": "A", "count": 2}"#,
    ] {
        server.host("POST", "demonstration", step);
    }
    page.sees("#last-move", "took 2 candies");
    page.sees("#piles.candies", "19");
}
