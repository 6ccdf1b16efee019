//! Single features of the teacher's page, in real Chromium.

use std::fs;

use serde_json::json;

use crate::support::{Chromium, Server, eventually};

fn open(server: &Server) -> Chromium {
    let link = server.url(&format!("/host#{}", server.host_key()));
    let page = Chromium::open(&link, (1366, 900));
    page.sees("#address", "Pupils go to");
    page
}

/// Stands between the page and the server, to bring about what is hard to arrange for real.
/// `script` is the body of an async function of `path`, `options` and `real()`. If it returns
/// nothing, the server's own response is used.
fn intercept(page: &Chromium, script: &str) {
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
fn downloaded(page: &Chromium, is_named: impl Fn(&str) -> bool) -> String {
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
        page.sees("#pupils tr:only-child", name);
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
        "if (path !== 'address') return;
         if (options.method === 'PUT') window.picked = JSON.parse(options.body).address;
         const chosen = window.picked ?? null;
         const url = chosen ?? '192.168.1.20';
         return new Response(JSON.stringify({{ url, chosen, choices: {choices} }}));"
    );
    intercept(&page, &two_networks);
    page.click("#network option[value='10.0.0.7']");
    page.sees("#address", "10.0.0.7");
    page.look("address");
    page.click("#network option[value='']");
    page.sees("#address", "192.168.1.20");
}
