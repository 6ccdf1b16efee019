//! `laststick backup`, the same from the teacher's page, and restoring either.

use std::fs;

use crate::storage::Data;
use crate::support::{Server, eventually, failure, laststick};

/// Has Ann win one game, and returns her code.
fn one_win(server: &Server) -> String {
    let mut ann = server.bot();
    let code = ann.join("Ann");
    ann.play("2");
    code
}

fn wins(server: &Server, code: &str) -> serde_json::Value {
    let mut ann = server.bot();
    ann.ask(&format!("rejoin {code}")).event("joined");
    ann.ask("score").event("score")["won"].clone()
}

#[test]
fn a_backup_of_a_running_server_is_one_file_that_restores_either_way() {
    let (data, backup) = (Data::new(), Data::new());
    let server = data.serve();
    let code = one_win(&server);
    let output = laststick(&["backup", &backup.path, "--data", &data.path])
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(fs::read_dir(&backup.folder).unwrap().count(), 1);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&fs::metadata(&backup.path).unwrap()) & 0o077,
        0
    );
    let key = server.host_key().to_owned();
    // The reader keeps Bob in the -wal file until the crash.
    let reader = data.reader();
    server.bot().join("Bob");
    drop(server);
    let log = fs::read(data.beside("class.db-wal")).unwrap();
    drop(reader);
    fs::write(data.beside("class.db-wal"), log).unwrap();

    fs::copy(&backup.path, &data.path).unwrap();
    let in_place = data.serve();
    eventually(|| in_place.log().contains("set aside").then_some(()));
    for restored in [in_place, backup.serve()] {
        assert_eq!(wins(&restored, &code), 1);
        assert_eq!(restored.host_key(), key);
        restored.bot().join("Bob");
    }
}

#[test]
fn a_backup_overwrites_nothing_and_a_failed_one_leaves_nothing() {
    let (data, other) = (Data::new(), Data::new());
    let back_up = |target: &str| failure(&mut laststick(&["backup", target, "--data", &data.path]));
    let (status, message) = back_up(&other.path);
    assert!(status == 1 && message.contains("no such file"), "{message}");
    assert_eq!(fs::read_dir(&other.folder).unwrap().count(), 0);
    let _server = data.serve();
    fs::write(&other.path, "homework").unwrap();
    for target in [&other.path, &data.path, &data.beside("class.db-journal")] {
        let (status, message) = back_up(target);
        assert!(
            status == 1 && message.contains("overwrites nothing"),
            "{message}"
        );
    }
    assert_eq!(fs::read_to_string(&other.path).unwrap(), "homework");
}

#[test]
fn the_teachers_page_downloads_a_backup_even_from_memory() {
    let data = Data::new();
    for server in [data.serve(), Server::start(&[])] {
        let code = one_win(&server);
        let backup = Data::new();
        fs::write(&backup.path, server.download("backup")).unwrap();
        assert_eq!(wins(&backup.serve(), &code), 1);
    }
}
