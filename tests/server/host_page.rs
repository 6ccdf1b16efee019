//! Single features of the teacher's page, in real Chromium.

use std::fs;

use serde_json::json;

use crate::board_page::{SIZES, assert_nothing_is_cut, play_a_round, pupils};
use crate::storage::Data;
use crate::support::{Chromium, Server, eventually};

/// The page with every control in view.
pub(crate) fn open(server: &Server) -> Chromium {
    let page = open_at(server, (1366, 900));
    unfold_more(&page);
    page
}

/// The page as the teacher first sees it, with More closed.
fn open_at(server: &Server, size: (u32, u32)) -> Chromium {
    let link = server.url(&format!("/host#{}", server.host_key()));
    let page = Chromium::open(&link, size);
    page.sees("#address", "Pupils go to");
    page
}

/// Opens More, and every part of it.
pub(crate) fn unfold_more(page: &Chromium) {
    page.click("#open-more[aria-expanded=false]");
    page.run("for (const part of more.children) part.open = true");
}

/// Stands between the page and the server, to bring about what is hard to arrange for real.
/// `script` is the body of an async function of `path`, `options` and `real()`. If it returns
/// nothing, the server's own response is used.
pub(crate) fn intercept(page: &Chromium, script: &str) {
    page.run(&format!(
        "window.realFetch ??= fetch.bind(window);
         window.fetch = async (url, options) => {{
           const path = url.replace('api/host/', '');
           const real = () => realFetch(url, options);
           return (await (async () => {{ {script} }})()) ?? real();
         }};"
    ));
}

/// Waits for a finished download whose name `is_named` accepts, and returns its text.
pub(crate) fn downloaded(page: &Chromium, is_named: impl Fn(&str) -> bool) -> String {
    eventually(|| {
        let mut files = fs::read_dir(page.downloads.path()).unwrap().flatten();
        let file = files.find(|file| is_named(&file.file_name().to_string_lossy()))?;
        fs::read_to_string(file.path())
            .ok()
            .filter(|text| !text.is_empty())
    })
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn find_looks_past_accents_and_apostrophes() {
    let server = Server::start(&[]);
    let searches = [
        ("jose", "José"),
        ("O'Dea", "Niamh O’Dea"),
        ("soren", "Søren"),
        ("al farsi", "Al-Farsi"),
        ("σοφια", "Σοφία"),
    ];
    for (_, name) in searches {
        server.bot().join(name);
    }
    let page = open(&server);
    for (typed, name) in searches {
        page.type_in("#find", typed);
        page.sees("#pupils li:only-child", name);
    }
    page.type_in("#find", "joss");
    page.sees("#pupils-note", "Nobody has that name.");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn minutes_are_whole_and_in_any_digits() {
    let server = Server::start(&[]);
    let page = open(&server);
    page.type_in("#minutes", "1.5\n");
    page.sees("#problem", "whole number");
    page.type_in("#minutes", "۲९\n");
    page.sees("#countdown", "28:");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn downloads_ask_first_while_results_are_not_being_saved() {
    let server = Server::start(&[]);
    let page = open(&server);
    intercept(
        &page,
        "if (!/^(export|backup)/.test(path)) return;
         if (path.includes('saved_only=true')) return new Response(path);
         return new Response('3 games are not saved.', { status: 503 });",
    );
    for (button, start, end, request) in [
        (
            "#download-marks",
            "marks",
            ".xlsx",
            "export.xlsx?marks=true&",
        ),
        (
            "#download",
            "gradebook-lesson-1",
            ".csv",
            "export.csv?games=false&lesson=1&",
        ),
        (
            "#download-games-xlsx",
            "games-lesson-1",
            ".xlsx",
            "export.xlsx?games=true&lesson=1&",
        ),
        ("#backup", "backup-2", ".db", "backup?"),
    ] {
        page.click(button);
        page.sees("#consequence", "3 games are not saved.");
        page.click("#yes");
        let start = format!("laststick-{start}");
        let text = downloaded(&page, |name| {
            name.starts_with(&start) && name.ends_with(end)
        });
        assert_eq!(text, format!("{request}saved_only=true"));
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_storage_problem_and_skipped_moves_are_told() {
    let server = Server::start(&[]);
    let mut ann = server.bot();
    ann.join("Ann");
    ann.play("2");
    let page = open(&server);
    intercept(
        &page,
        "const reply = (data) => new Response(JSON.stringify(data));
         if (path === 'lesson')
           return reply({ ...(await (await real()).json()), storage_problem: 'The file has moved.' });
         if (path.endsWith('/games'))
           return reply((await (await real()).json()).map((it) => ({ ...it, moves_skipped: 40 })));",
    );
    page.sees("#unsaved", "The file has moved.");
    page.look("storage-problem");
    page.click("#pupils button");
    page.sees("#games", "40 earlier moves are left out.");

    intercept(&page, "");
    let is_gone = "return document.querySelector('#unsaved').hidden
        && !document.querySelector('#games').textContent.includes('left out')";
    eventually(|| (page.run(is_gone) == true).then_some(()));
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_teacher_chooses_among_several_addresses() {
    let server = Server::start(&[]);
    let page = open(&server);
    let is_hidden = page.run("return document.querySelector('#network-field').hidden");
    assert_eq!(is_hidden, true);
    let choices = json!([
        {"address": "192.168.1.20", "interface": "wlan0"},
        {"address": "10.0.0.7", "interface": "eth0"},
    ]);
    let two_networks = format!(
        "if (path !== 'address' && path !== 'lesson') return;
         if (options.method === 'PUT') window.picked = JSON.parse(options.body).address;
         const chosen = window.picked ?? null;
         const url = chosen ?? '192.168.1.20';
         if (path === 'lesson')
           return new Response(JSON.stringify({{ ...(await (await real()).json()), url }}));
         return new Response(JSON.stringify({{ url, chosen, choices: {choices} }}));"
    );
    intercept(&page, &two_networks);
    page.click("#network option[value='10.0.0.7']");
    page.sees("#address", "10.0.0.7");
    page.look("address");
    page.click("#network option[value='']");
    page.sees("#address", "192.168.1.20");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn downloads_are_real_files_even_while_saving_fails() {
    let data = Data::new();
    let server = data.serve();
    let page = open(&server);
    let starts_with = |end: &str, signature: &[u8]| {
        eventually(|| {
            let mut files = fs::read_dir(page.downloads.path()).unwrap().flatten();
            let file = files.find(|file| file.file_name().to_string_lossy().ends_with(end))?;
            let bytes = fs::read(file.path()).ok()?;
            bytes.starts_with(signature).then_some(())
        })
    };
    page.click("#download-xlsx");
    starts_with(".xlsx", b"PK");

    let mut ann = server.bot();
    ann.join("Ann");
    let fail =
        "CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT RAISE(ABORT, 'disk is full'); END";
    data.open().execute_batch(fail).unwrap();
    ann.play("2");
    page.sees("#unsaved", "not being saved");
    page.click("#backup");
    page.sees("#consequence", "would lack what is not saved");
    page.click("#yes");
    starts_with(".db", b"SQLite format 3");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn an_old_gradebook_tells_absent_from_idle_and_has_no_latecomers() {
    let server = Server::start(&[]);
    let mut away = server.bot();
    away.join("Away");
    away.ask("quit");
    server.host("POST", "lessons", "{}");
    let mut idle = server.bot();
    idle.join("Still");
    server.host("POST", "lessons", "{}");
    server.bot().join("Latecomer");
    let page = open(&server);
    page.click("#lesson-choice option[value='2']");
    page.click("#download");
    let csv = downloaded(&page, |name| name.ends_with("lesson-2.csv"));
    let row = |name| csv.lines().find(|line| line.starts_with(name));
    assert!(row("Away").unwrap().contains("absent"), "{csv}");
    assert!(row("Still").unwrap().contains("idle"), "{csv}");
    assert_eq!(row("Latecomer"), None);
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_whole_class_is_in_the_standings_and_the_register_at_any_size() {
    let server = Server::start(&[]);
    let mut class = pupils(&server, 30);
    server.host("PUT", "tournament", r#"{"minutes": 10}"#);
    play_a_round(&mut class);
    for size in SIZES {
        let page = open_at(&server, size);
        unfold_more(&page);
        page.sees("#standings li:nth-child(15) .rank-1", "1");
        page.sees("#standings li:nth-child(30) b", "0");
        page.sees("#pupils li:nth-child(30) .tag", "");
        assert_nothing_is_cut(
            &page,
            "#pupils, #standings .name, #pupils button, #pupils .tag",
        );
        page.look(&format!("register-{}", size.0));
    }
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_register_keeps_its_order_until_the_teacher_asks_who_needs_help() {
    let server = Server::start(&[]);
    let (mut bob, mut ann) = (server.bot(), server.bot());
    bob.join("Bob");
    ann.join("Ann");
    let page = open(&server);
    ann.ask("quit");
    page.sees("#headcount", "1 here");
    page.sees("#pupils li:first-child", "Ann");
    page.click("#by-need");
    page.sees("#pupils li:first-child", "Bob");
    page.click("#by-need");
    page.sees("#pupils li:first-child", "Ann");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_lesson_needs_a_dozen_controls_and_a_class_of_32_fits_a_laptop() {
    /// What a browser leaves of a screen of 1366 by 768.
    const LAPTOP: (u32, u32) = (1366, 650);

    let server = Server::start(&[]);
    let page = open_at(&server, LAPTOP);
    let controls = || {
        page.run(
            "return [...document.querySelectorAll('a, button, input, select, summary')]
               .filter((it) => it.checkVisibility() && !it.closest('#pupils')).length",
        )
    };
    assert_eq!(controls(), 4);

    let rows = (1..=32).map(|at| format!("{},Wojciechowska {at},劉曉樂\n", 33 - at));
    let list = format!("學號,英文姓名,中文姓名\n{}", rows.collect::<String>());
    let imported = server.host("POST", "list", &list);
    page.click("#begin-lesson");
    page.sees("#end-lesson", "End lesson");
    let mut last = server.bot();
    let code = imported["pupils"][0]["code"].as_str().unwrap();
    last.ask(&format!("rejoin {code}"));
    page.click("#set-quiz");
    page.sees("#task-kinds [aria-current=true]", "Quiz");
    last.client.send("0\n0\n0\n");
    let tile = page.sees("#pupils li:nth-child(32)", "3 of 8");
    assert!(tile.contains("Wojciechowska 1 劉曉樂"), "{tile}");
    page.sees("#pupils li:first-child", "Not started");
    assert_eq!(controls(), 12);
    let fits = page.run("return pupils.getBoundingClientRect().bottom <= innerHeight");
    assert_eq!(fits, true);
    page.look("lesson-of-32");

    // A search must not go on hiding pupils once its field is out of sight.
    page.click("#open-more");
    page.click("#more-pupils summary");
    page.type_in("#find", "Wojciechowska 17");
    page.sees("#pupils li:only-child", "17");
    page.click("#open-more");
    page.sees("#pupils li:nth-child(32)", "3 of 8");
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn a_double_tap_on_start_sends_one_request_and_shows_no_error() {
    let server = Server::start(&[]);
    let page = open(&server);
    intercept(
        &page,
        "if (options.method !== 'PUT') return;
         window.sent = (window.sent ?? 0) + 1;
         await (window.held ??= new Promise((resolve) => (window.release = resolve)));",
    );
    page.click("#start-tournament");
    page.click("#start-tournament");
    page.run("release()");
    page.sees("#stop-tournament", "End it now");
    assert_eq!(
        page.run("return [sent, problem.textContent]"),
        json!([1, ""])
    );
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn an_outage_turns_the_controls_off_and_an_outdated_key_is_named() {
    let server = Server::start(&[]);
    let page = open(&server);
    intercept(
        &page,
        "if (options.method !== 'GET') return realFetch(url, { ...options, headers: {} });",
    );
    page.click("#pause");
    page.sees("#problem", "no longer accepts this page’s key");

    let web = server.web_address().to_string();
    drop(server);
    page.sees("#offline", "not answering");
    assert_eq!(page.run("return pause.disabled"), true);
    let restarted = Server::start(&["--web-listen", &web]);
    page.sees("#wrong-key", "out of date");
    page.type_in("#key", &format!("{}\n", restarted.host_key()));
    page.sees("#title", "Lesson 1");
    let left_over = page.run("return [pause.disabled, problem.textContent]");
    assert_eq!(left_over, json!([false, ""]));
}
