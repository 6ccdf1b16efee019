//! The owner's key: its length, showing it, hiding it and replacing it.

use crate::host_page::open;
use crate::storage::Data;
use crate::support::{Server, eventually, failure, laststick};

fn opens(server: &Server, key: &str) -> bool {
    let credentials = format!("Bearer {key}");
    let headers = [("Authorization", &*credentials)];
    server
        .request("GET", "/api/host/classes", &headers, "")
        .status()
        == 200
}

/// The key in the link that `laststick key` shows.
fn shown(data: &Data, flags: &[&str]) -> String {
    let mut command = laststick(&["key", "--data", &data.path]);
    let output = command.args(flags).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let link = String::from_utf8(output.stdout).unwrap();
    link.trim().split_once("/host#").unwrap().1.to_owned()
}

#[test]
fn a_chosen_key_needs_sixteen_characters_and_is_changed_only_by_a_restart() {
    let (status, message) = failure(&mut laststick(&["--host-key", &"k".repeat(15)]));
    assert!(status == 2 && message.contains("openssl rand"), "{message}");
    let key = "k".repeat(16);
    let server = Server::start(&["--host-key", &key]);
    assert_eq!(server.try_host("POST", "key", "").status(), 409);
    assert!(opens(&server, &key));
}

#[test]
fn a_hidden_key_is_shown_by_the_command_alone() {
    let data = Data::new();
    assert_eq!(
        failure(&mut laststick(&["key", "--replace", "--data", &data.path])).0,
        1
    );
    let server = Server::start(&["--data", &data.path, "--hide-key"]);
    let key = shown(&data, &[]);
    assert!(opens(&server, &key));
    assert!(!(server.log() + &server.directions).contains(&key));
}

#[test]
fn a_replaced_key_stays_locked_out_after_a_crash() {
    let data = Data::new();
    let server = data.serve();
    let first = server.host_key().to_owned();
    let (_, refusal) = failure(&mut laststick(&["key", "--replace", "--data", &data.path]));
    assert!(refusal.contains("server is running"), "{refusal}");
    let reply = server.host("POST", "key", "");
    let second = reply["key"].as_str().unwrap();
    assert!(opens(&server, second) && !opens(&server, &first));
    assert!(!server.log().contains(second));
    drop(server);
    assert_eq!(data.serve().host_key(), second);

    let third = shown(&data, &["--replace"]);
    let server = data.serve();
    assert!(opens(&server, &third) && !opens(&server, second));
}

#[test]
fn a_key_that_cannot_be_saved_changes_nothing_even_once_saving_works_again() {
    let data = Data::new();
    let server = data.serve();
    let key = server.host_key().to_owned();
    let fail = "CREATE TRIGGER full BEFORE UPDATE OF host_key ON server
                BEGIN SELECT RAISE(ABORT, 'disk is full'); END";
    data.open().execute_batch(fail).unwrap();
    assert_eq!(server.try_host("POST", "key", "").status(), 503);
    data.open().execute_batch("DROP TRIGGER full").unwrap();
    eventually(|| (server.host("GET", "lesson", "")["saving"] == true).then_some(()));
    drop(server);
    assert_eq!(data.serve().host_key(), key);
}

#[test]
#[ignore = "needs chromium and chromium-driver"]
fn the_page_replaces_the_key_and_stays_open() {
    let server = Server::start(&[]);
    let page = open(&server);
    page.click("#replace-key");
    page.sees("#consequence", "present link stops working");
    page.click("#yes");
    page.sees("#replaced-key", "has been replaced");
    let link = page.run("return document.querySelector('#owner-link').value");
    let (_, key) = link.as_str().unwrap().split_once('#').unwrap();
    assert!(opens(&server, key) && !opens(&server, server.host_key()));
    page.reload();
    page.click("#begin-lesson");
    page.sees("#title", "Lesson 2");
}
