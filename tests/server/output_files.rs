//! The files that `export`, `check` and `load` write.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::storage::Data;
use crate::support::{Server, failure, laststick};

#[test]
fn no_output_replaces_a_data_file_or_a_backup() {
    let data = Data::new();
    let server = data.serve();
    let address = server.address.to_string();
    let backup = data.beside("monday.db");
    let made = laststick(&["backup", &backup, "--data", &data.path]).output();
    assert!(made.unwrap().status.success());
    let before = fs::read(&backup).unwrap();
    for target in [&backup, &data.path, &format!("{}-wal", data.path)] {
        for command in [
            &["export", "--data", &data.path, "-o"][..],
            &["check", "sticks", "--connect", &address, "--csv"],
            &["check", "sticks", "--connect", &address, "--gradescope"],
            &["load", &address, "-d", "100ms", "--report"],
        ] {
            let (status, message) = failure(laststick(command).arg(target));
            assert!(
                status != 0 && message.contains("would overwrite"),
                "{message}"
            );
        }
    }
    assert_eq!(fs::read(&backup).unwrap(), before);
}

#[test]
fn files_with_names_are_private_and_a_pipe_still_works() {
    let (data, server) = (Data::new(), Server::start(&[]));
    drop(data.serve());
    let (address, file) = (server.address.to_string(), data.beside("names.csv"));
    for command in [
        &["export", "--data", &data.path, "-o"][..],
        &["check", "sticks", "--connect", &address, "--csv"],
    ] {
        let write = || {
            laststick(command).arg(&file).output().unwrap();
            let mode = fs::metadata(&file).unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o600);
            fs::read_to_string(&file).unwrap()
        };
        let csv = write();
        fs::write(&file, "longer".repeat(1000)).unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o644)).unwrap();
        assert_eq!(write(), csv);
        fs::remove_file(&file).unwrap();

        let piped = laststick(command).arg("/dev/stdout").output().unwrap();
        assert!(!csv.is_empty() && piped.stdout.ends_with(csv.as_bytes()));
    }
}
