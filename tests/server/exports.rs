//! Reading results out: from a folder that must not change, into Excel, and in bulk.

use std::fs;
use std::io::{Cursor, read_to_string};

use crate::storage::Data;

/// Permissions do not bind root, so this also checks that the folder's time of change stays, which
/// any file that came and went would have moved.
#[cfg(unix)]
#[test]
fn export_and_backup_create_nothing_in_a_read_only_folder() {
    use std::os::unix::fs::PermissionsExt;
    use std::time::UNIX_EPOCH;

    use crate::support::laststick;

    let data = Data::new();
    let mut server = data.serve();
    let reader = data.reader();
    server.bot().join("Ann");
    let copy_of = |names: &[&str]| {
        let copy = Data::new();
        for name in names {
            fs::copy(data.beside(name), copy.beside(name)).unwrap();
        }
        copy
    };
    // Reading the data file ends the reader's locks on it, but not those on the -shm file.
    let without_shm = copy_of(&["class.db", "class.db-wal"]);
    let crashed = copy_of(&["class.db", "class.db-wal", "class.db-shm"]);
    drop(reader);
    server.signal("TERM");
    assert!(server.wait().success());
    for copy in [without_shm, crashed, data.copy_alone()] {
        let set_mode =
            |path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        for entry in fs::read_dir(&copy.folder).unwrap() {
            set_mode(entry.unwrap().path(), 0o400);
        }
        let folder = fs::File::open(&copy.folder).unwrap();
        folder.set_modified(UNIX_EPOCH).unwrap();
        set_mode(copy.folder.path().to_owned(), 0o500);
        let bytes = fs::read(&copy.path).unwrap();
        assert!(copy.export(&[]).contains("\nAnn,"));
        let backup = Data::new();
        laststick(&["backup", &backup.path, "--data", &copy.path])
            .output()
            .unwrap();
        assert!(backup.export(&[]).contains("\nAnn,"));
        assert_eq!(folder.metadata().unwrap().modified().unwrap(), UNIX_EPOCH);
        assert!(fs::read(&copy.path).unwrap() == bytes);
        set_mode(copy.folder.path().to_owned(), 0o700);
    }
}

fn first_sheet(workbook: Vec<u8>) -> String {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    read_to_string(archive.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap()
}

#[test]
fn a_workbook_has_names_as_text_and_figures_as_numbers() {
    let data = Data::new();
    let server = data.serve();
    let names = ["=1+1", "007", "1-2", "Zoë; B"];
    for name in names {
        let mut pupil = server.bot();
        pupil.join(name);
        pupil.play("2");
    }
    let file = data.beside("results.XLSX");
    for (flags, query, column) in [(&[][..], "", 'A'), (&["--games"], "?games=true", 'E')] {
        assert_eq!(data.export(&[&["--output", &file], flags].concat()), "");
        let sheet = first_sheet(fs::read(&file).unwrap());
        assert_eq!(
            sheet,
            first_sheet(server.download(&format!("export.xlsx{query}")))
        );
        for (row, name) in (2..).zip(names) {
            let cell = format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{name}</t>"#);
            assert!(sheet.contains(&cell), "{cell} in {sheet}");
        }
        assert!(
            sheet.contains(r#"2"><v>1</v>"#) && !sheet.contains("<f>"),
            "{sheet}"
        );
    }
}

#[test]
fn the_teacher_gets_the_last_200_moves_of_the_last_50_large_games() {
    let data = Data::new();
    let server = data.serve();
    server.bot().join("Ann");
    drop(server);
    let moves: String = ('A'..='H')
        .map(|pile| format!("{pile}1 ").repeat(1000))
        .collect();
    let insert = "
        WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids LIMIT 51)
        INSERT INTO games (id, kind, game, take, last_stick, piles, player, computer, first, moves,
            winner, ending, hinted)
        SELECT id, 'practice', 'nim', 'any', 'wins', ?, 1, 'easy', 'player', ?, 'rival', 'last_stick', 0
        FROM ids";
    data.open()
        .execute(insert, ["1000 ".repeat(8), moves])
        .unwrap();
    let reply = data
        .serve()
        .try_host("GET", "players/1/games", "")
        .into_body();
    assert!(reply.len() < 4 << 20, "{}", reply.len());
    let games: Vec<serde_json::Value> = serde_json::from_str(&reply).unwrap();
    assert_eq!((games.len(), &games[0]["id"]), (50, &51.into()));
    for game in games {
        assert_eq!(game["moves"].as_array().unwrap().len(), 200);
        assert_eq!(game["moves_skipped"], 7800);
    }
}
