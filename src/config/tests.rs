use std::time::Duration;

use super::*;

fn fault(text: &str) -> String {
    Config::from_toml(text).unwrap_err().to_string()
}

#[test]
fn a_file_changes_only_its_own_keys() {
    let Config(settings) = Config::from_toml("\u{feff}[server]\r\nmax_pile = 50\r\n").unwrap();
    assert_eq!(settings.server.max_pile.0, 50);
    assert_eq!(settings.server.listen.0.to_string(), "127.0.0.1:2323");
    assert_eq!(settings.server.idle_timeout.0, Duration::from_secs(1800));
    assert_eq!(settings.server.max_connections_per_address, None);
}

#[test]
#[cfg(feature = "classroom")]
fn the_classroom_file_opens_the_server_to_the_network() {
    let Config(settings) = Config::from_toml(include_str!("../../config/classroom.toml")).unwrap();
    assert!(settings.server.listen.0.ip().is_unspecified());
}

#[test]
fn a_fault_names_its_line_and_cause() {
    for (line, cause) in [
        ("max_pyle = 5", "unknown field `max_pyle`"),
        ("max_pile = 0", "from 1 to 1000000"),
        ("max_pile = \"many\"", "from 1 to 1000000"),
        ("threads = -1", "from 1 to 1024"),
        ("listen = \"2323\"", "an address and a port"),
        ("idle_timeout = \"30\"", "with its unit"),
        ("idle_timeout = \"0s\"", "more than zero"),
        ("write_timeout = \"9999years\"", "at most 365 days"),
        ("banner = \"yes\"", "expected a boolean"),
        ("banner = ", "quoted"),
        ("[sever]", "unknown field `sever`"),
    ] {
        let message = fault(&format!("# mine\n[server]\n{line}\n"));
        assert!(message.starts_with("configuration, line 3: "), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[cfg(feature = "classroom")]
fn a_fault_names_its_key_and_shows_a_value_that_is_right() {
    for (key, wrong) in [
        ("server.listen", "2400"),
        ("server.listen", "0.0.0.0:2323"),
        ("server.listen", "“0.0.0.0:2323”"),
        ("server.listen", "\"0.0.0.0:2323"),
        ("server.banner", "True"),
        ("server.banner", ""),
        ("server.max_connections", "\"many\""),
        ("server.max_connections_per_address", "0"),
        ("server.threads", "1.5"),
        ("server.idle_timeout", "\"soon\""),
        ("server.idle_timeout", "30m"),
        ("server.write_timeout", "30"),
        ("server.max_pile", "1,000"),
        ("class.game", "\"chess\""),
        ("class.hints", "no"),
        ("class.aliases", "1"),
        ("class.move_clock", "00:00:30"),
        ("class.rejoin_grace", "[]"),
        ("class.max_players", "-1"),
        ("store.path", "7"),
        ("store.path", r#""D:\teaching\nim.db""#),
        ("store.path", r#""C:\Users\me\7b.db""#),
        ("store.max_size", "500"),
        ("web.listen", "false"),
        ("web.public_url", "\"nim.example.org\""),
        ("web.allowed_hosts", "\"nim.example.org\""),
        ("web.allowed_hosts", "[\n\"a\",\n7,\n]"),
        ("log.format", "\"xml\""),
    ] {
        let (section, name) = key.split_once('.').unwrap();
        for text in [
            format!("[{section}]\n{name} = {wrong}\n"),
            format!("{key} = {wrong}"),
        ] {
            let message = fault(&text);
            let advice = message.split_once(&format!(". Write {key} "));
            let (_, example) = advice
                .and_then(|(_, it)| it.split_once(": "))
                .expect(&message);
            assert!(example.starts_with(&format!("{name} = ")), "{message}");
            Config::from_toml(&format!("[{section}]\n{example}")).expect(&message);
        }
    }
}

#[test]
fn advice_is_about_the_key_at_fault_or_there_is_none() {
    let message = fault("[web]\nlisten = \"off\"\n[games.mine]\ntake = 3\npiles = [5]\n");
    assert!(
        message.ends_with("Write games.mine.take like this: take = [1, 4, 9]"),
        "{message}"
    );
    for line in ["= 5", "max_pyle = 5", "[class"] {
        let message = fault(&format!("[server]\nbanner = true\n{line}\n"));
        assert!(!message.contains("Write"), "{message}");
    }
}

#[test]
fn a_no_break_space_is_named_since_it_cannot_be_seen() {
    let message = fault("[server]\nlisten =\u{a0}\"127.0.0.1:2323\"\n");
    assert!(message.contains("not no-break ones"), "{message}");
}

#[test]
#[cfg(feature = "classroom")]
fn a_path_may_have_backslashes_or_begin_at_home() {
    let home = std::env::home_dir().unwrap();
    for (written, meant) in [
        (r"D:\teaching\nim.db", r"D:\teaching\nim.db".into()),
        ("~/7b.db", home.join("7b.db")),
        ("~7b.db", "~7b.db".into()),
        ("./~/7b.db", "./~/7b.db".into()),
    ] {
        let Config(settings) = Config::from_toml(&format!("store.path = '{written}'")).unwrap();
        assert_eq!(settings.store.path, Some(Data::File(meant)));
    }
}

#[test]
fn utf16_is_refused_with_the_way_out() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"\xff\xfe[\0s\0").unwrap();
    let message = Config::from_file(&file).unwrap_err().to_string();
    assert!(
        message.contains("save it again with the UTF-8"),
        "{message}"
    );
}

#[test]
fn an_impossible_game_names_its_line_and_cause() {
    let good = "[games.mine]\ntake = [1, 3]\nlast_stick = \"wins\"\npiles = [5, 6]\n";
    assert_eq!(Config::from_toml(good).unwrap().0.definitions().count(), 1);
    for (right, wrong, expected) in [
        ("[1, 3]", "[2, 3]", "line 2: take must contain 1"),
        ("[1, 3]", "[0, 1]", "line 2: invalid value: integer `0`"),
        ("[1, 3]", "\"all\"", "line 2: invalid value: string \"all\""),
        ("\"wins\"", "\"win\"", "line 3: last_stick is \"wins\" or"),
        ("[5, 6]", "[]", "line 4: a game has 1 to 8 piles"),
        (
            "[5, 6]",
            "[1,1,1,1,1,1,1,1,1]",
            "line 4: a game has 1 to 8 piles",
        ),
        ("[5, 6]", "[0]", "line 4: invalid value: integer `0`"),
        ("[5, 6]", "[1001]", "line 4: a pile is over server.max_pile"),
        ("piles = [5, 6]", "", "line 1: missing field `piles`"),
        ("mine", "Sticks", "line 1: sticks is a fixed exercise"),
        ("mine", "\"my game\"", "line 1: a game's name is one word"),
        (
            "6]",
            "6]\n[class]\ngame = \"yours\"",
            "line 6: class.game must be one of",
        ),
    ] {
        let message = fault(&good.replace(right, wrong));
        assert!(message.contains(expected), "{message}");
    }
    assert!(fault(&(good.replace("mine", "MINE") + good)).contains("defined twice"));
}
