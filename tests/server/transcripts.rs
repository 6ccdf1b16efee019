//! Dialogues kept as files. Each reads as the player's screen does, with typing in «guillemets»,
//! and ends with the server closing the connection.

use std::fs;
use std::net::Shutdown;
use std::path::{Path, PathBuf};

use crate::support::{Client, Server};

pub(crate) struct Transcript {
    pub(crate) name: String,
    pub(crate) typed: Vec<String>,
    /// One more than `typed`: the greeting, then the reply to each line.
    pub(crate) replies: Vec<String>,
}

pub(crate) fn transcripts() -> Vec<Transcript> {
    let plain = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/transcripts");
    // These have the classroom's commands, or the help that lists them.
    let classroom = cfg!(feature = "classroom").then(|| plain.join("classroom"));
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let (mut typed, mut replies) = (Vec::new(), Vec::new());
        for exchange in text.split("»\n") {
            let (reply, line) = exchange.split_once('«').unzip();
            replies.push(reply.unwrap_or(exchange).replace('\n', "\r\n"));
            typed.extend(line.map(str::to_owned));
        }
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        Transcript {
            name,
            typed,
            replies,
        }
    };
    let all: Vec<Transcript> = classroom
        .into_iter()
        .chain([plain])
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .map(read)
        .collect();
    assert!(!all.is_empty());
    all
}

#[test]
fn line_by_line() {
    for Transcript {
        name,
        typed,
        replies,
    } in transcripts()
    {
        let server = Server::start(&[]);
        let mut client = Client::connect(server.address);
        assert_eq!(client.read_prompt(), replies[0], "{name}");
        for (line, expected) in typed.iter().zip(&replies[1..]) {
            client.send(format!("{line}\r\n"));
            let mut reply = String::new();
            for part in expected.split_inclusive('\n') {
                reply += &client.read_through(if part.ends_with('\n') { "\n" } else { ": " });
                assert!(
                    expected.starts_with(&reply),
                    "{name}, after {line:?}:\n{reply}"
                );
            }
        }
        assert_eq!(client.read_to_end(), "", "{name}");
    }
}

#[test]
fn all_at_once_from_a_pipe() {
    for transcript in transcripts() {
        let server = Server::start(&[]);
        let mut client = Client::connect(server.address);
        client.send(transcript.typed.join("\n"));
        client.stream().shutdown(Shutdown::Write).unwrap();
        assert_eq!(
            client.read_to_end(),
            transcript.replies.concat(),
            "{}",
            transcript.name
        );
    }
}
