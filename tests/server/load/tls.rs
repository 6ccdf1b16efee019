//! The load tester through a real nginx that holds a certificate.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::{assert_fails_with, assert_says, summary, tester};
use crate::proxies::{Nginx, sub_path_recipe};
use crate::support::Server;

/// Makes `NAME.pem` and `NAME.key` in `folder`.
fn make_certificate(folder: &Path, name: &str, flags: &str) {
    let flags = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} \
         -out {name}.pem -keyout {name}.key {flags}"
    );
    let mut openssl = Command::new("openssl");
    let made = openssl
        .current_dir(folder)
        .args(flags.split_whitespace())
        .output()
        .unwrap();
    assert!(made.status.success(), "{made:?}");
}

#[test]
#[ignore = "needs nginx and openssl"]
fn a_certificate_is_trusted_only_if_it_or_its_authority_is_given() {
    let (server, folder) = (Server::start(&[]), TempDir::new().unwrap());
    let signed = "-CA authority.pem -CAkey authority.key -addext basicConstraints=CA:FALSE";
    make_certificate(folder.path(), "authority", "");
    make_certificate(folder.path(), "own", "");
    make_certificate(
        folder.path(),
        "signed",
        &format!("{signed} -addext subjectAltName=IP:127.0.0.1"),
    );
    make_certificate(
        folder.path(),
        "misnamed",
        &format!("{signed} -addext subjectAltName=DNS:nim.test"),
    );

    for (served, given, is_trusted) in [
        ("own", "own", true),
        ("signed", "authority", true),
        ("signed", "own", false),
        ("own", "authority", false),
        ("misnamed", "authority", false),
    ] {
        let path = folder.path().join(served).display().to_string();
        let tls = format!("ssl_certificate {path}.pem; ssl_certificate_key {path}.key;");
        let nginx = Nginx::listening("ssl", &server, &(tls + sub_path_recipe()));
        let run = |url: String, flags: &str| {
            let mut command = tester(url, &format!("-c 4 -d 300ms --json {flags}"));
            summary(command.current_dir(&folder).output().unwrap())
        };
        let plain = nginx.url("/nim/");
        let flags = format!("--scenario matches --ca-cert {given}.pem");
        let report = run(plain.replace("http", "https"), &flags);
        if is_trusted {
            assert_eq!(report["passed"], true, "{report}");
        } else {
            assert_says(
                &assert_fails_with(&report, "tls_failed")["first"],
                "not trusted",
            );
        }
        assert_says(
            &assert_fails_with(&run(plain, ""), "wrong_port")["first"],
            "https://",
        );
    }
}
