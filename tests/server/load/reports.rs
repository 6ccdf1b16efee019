//! The timeline, the baseline, the search for capacity and the page.

use std::fs;
use std::path::Path;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{assert_fails_with, assert_says, count, load, proxy, summary, tester};
use crate::support::Server;

/// Runs with a flag that names a file, whose path may have spaces.
fn load_with(address: std::net::SocketAddr, flags: &str, file: &Path) -> Value {
    summary(
        tester(address, flags)
            .arg(file)
            .arg("--json")
            .output()
            .unwrap(),
    )
}

#[test]
fn the_timeline_has_a_row_a_second_and_adds_up() {
    let server = Server::start(&[]);
    let report = load(server.address, "-c 6 -d 2s --threads 2 --rate 300");
    let rows = report["timeline"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| count(row, "second"))),
        [0, 1]
    );
    let requests: u64 = rows.iter().map(|row| count(row, "requests")).sum();
    assert_eq!(requests, count(&report, "requests"));
    assert_eq!(requests + count(&report, "unsent_requests"), 600);
    assert!(rows[0]["p50_ms"].as_f64().unwrap() <= rows[0]["p99_ms"].as_f64().unwrap());
    let settings = &report["settings"];
    assert_eq!(
        (&settings["threads"], &settings["rate"]),
        (&json!(2), &json!(300.0))
    );
}

#[test]
fn a_run_is_set_against_a_baseline_of_this_release_or_an_earlier_one() {
    let (server, folder) = (Server::start(&[]), TempDir::new().unwrap());
    let file = folder.path().join("baseline.json");
    let against = |baseline: &Value| {
        fs::write(&file, baseline.to_string()).unwrap();
        load_with(
            server.address,
            "-c 2 -d 200ms --max-slowdown 20 --baseline",
            &file,
        )
    };
    let earlier = |throughput: f64, p99: f64| json!({"connections": 50, "requests_per_second": throughput, "latency_ms": {"p99": p99}});
    let faster = against(&earlier(0.1, 1e6));
    assert_eq!(faster["passed"], true, "{faster}");
    assert_says(
        &faster["baseline"]["settings_differ"][1],
        "connections was 50",
    );
    for (baseline, figure) in [
        (earlier(1e9, 1e6), "throughput"),
        (earlier(0.1, 1e-4), "p99"),
    ] {
        let slower = against(&baseline);
        assert_eq!(slower["passed"], false);
        assert_says(&slower["baseline"]["too_slow"], figure);
    }
    let other_seed = load(server.address, "-c 2 -d 200ms --seed 2");
    let differences = &against(&other_seed)["baseline"]["settings_differ"];
    assert_eq!(differences, &json!(["seed was 2, and is now 1."]));
}

#[test]
fn the_search_stays_under_what_the_server_can_do() {
    let server = Server::start(&[]);
    // Two connections cannot get more than 200 replies a second through this.
    let slow = proxy(&server, |reply| {
        thread::sleep(Duration::from_millis(10));
        Some(reply)
    });
    let report = load(slow, "-c 2 -d 400ms --max-pile 3 --find-rate --max-p99 1s");
    assert_eq!(report["passed"], true, "{report}");
    let steps = report["steps"].as_array().unwrap();
    let held = steps.iter().filter(|step| step["held"] == true);
    let highest = held
        .filter_map(|step| step["rate"].as_f64())
        .reduce(f64::max);
    assert_eq!(report["capacity"].as_f64(), highest);
    assert!((1.0..=210.0).contains(&highest.unwrap()), "{report}");

    let hopeless = load(slow, "-c 2 -d 300ms --max-pile 3 --find-rate --max-p99 1ms");
    assert_eq!(
        (&hopeless["passed"], &hopeless["capacity"]),
        (&json!(false), &json!(null))
    );
}

#[test]
fn the_page_has_its_plots_fetches_nothing_and_keeps_the_servers_text_as_text() {
    let (server, folder) = (Server::start(&[]), TempDir::new().unwrap());
    let file = folder.path().join("report.html");
    let address = proxy(&server, |reply| {
        Some(reply.replace("You lose!", "<script>&"))
    });
    let report = load_with(address, "-c 2 -d 300ms --keep-going --report", &file);
    assert_fails_with(&report, "wrong_reply");
    let page = fs::read_to_string(file).unwrap();
    assert_eq!(page.matches("<svg").count(), 3);
    for wanted in [
        "&lt;script&gt;&amp;",
        "FAILED",
        "games cut short",
        "sent away",
        "<polyline",
    ] {
        assert!(page.contains(wanted), "{wanted}");
    }
    for unwanted in ["<script", "src=", "href=", "url(", "NaN"] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
}

#[test]
fn a_baseline_may_have_a_byte_order_mark_or_be_utf_16() {
    let (server, folder) = (Server::start(&[]), TempDir::new().unwrap());
    let file = folder.path().join("baseline.json");
    let text = format!("\u{feff}{:#}\r\n", load(server.address, "-c 2 -d 200ms"));
    let utf_16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for bytes in [
        text.clone().into_bytes(),
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
    ] {
        fs::write(&file, bytes).unwrap();
        let report = load_with(server.address, "-c 2 -d 200ms --baseline", &file);
        assert_eq!(report["baseline"]["settings_differ"], json!([]), "{report}");
    }
}

#[test]
fn a_server_that_is_down_from_the_start_is_one_outage_in_a_dated_report() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("report.html");
    let address = Server::start(&[]).address;
    let report = load_with(address, "-c 2 -d 1s --keep-going --report", &file);
    assert_fails_with(&report, "refused");
    let outage = json!({"start": 0.0, "seconds": 1.0, "connections": 2, "recovered": false});
    assert_eq!(report["outages"], json!([outage]));
    let began_at = report["began_at"].as_str().unwrap();
    humantime::parse_rfc3339(began_at).unwrap();
    let page = fs::read_to_string(file).unwrap();
    assert!(page.contains("<b>1s</b>of outage") && page.contains(began_at));
}

#[cfg(unix)]
#[test]
fn a_server_that_freezes_for_less_than_the_timeout_has_an_outage() {
    let server = Server::start(&[]);
    let mut command = tester(server.address, "-c 4 -d 60s -r 200 --keep-going --json");
    let running = command
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let is_idle = || server.get("/metrics").contains("laststick_moves_total 0\n");
    crate::support::eventually(|| (!is_idle()).then_some(()));
    server.signal("STOP");
    thread::sleep(Duration::from_secs(3));
    server.signal("CONT");
    crate::support::signal(&running, "INT");
    let report = summary(running.wait_with_output().unwrap());
    let outages = report["outages"].as_array().unwrap();
    let seconds: f64 = outages.iter().filter_map(|it| it["seconds"].as_f64()).sum();
    assert!(seconds > 2.0 && count(&report, "errors") == 0, "{report}");
}
