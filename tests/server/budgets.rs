//! What one pupil or class may spend, just below each limit and just above it.

use serde_json::{Value, json};

use crate::storage::Data;
use crate::support::costly_lists::{alike_names, workbook_of_blanks};
use crate::support::{Bot, Server};

/// Its data file has 1 MB, of which one name may fill a twentieth.
fn small_server(data: &Data) -> Server {
    let config = data.beside("config.toml");
    std::fs::write(&config, "store.max_size = '1MB'").unwrap();
    Server::capped(&["--data", &data.path, "--config", &config])
}

/// Plays a short game, and returns the warning if it was not saved.
fn unsaved(bot: &mut Bot) -> Option<Value> {
    let events = bot.play("2").0;
    events.into_iter().find(|it| it["topic"] == "not_saved")
}

/// Returns how many games were saved before the first that was not.
fn fill_quota(bot: &mut Bot) -> usize {
    let (saved, warning) = (0..1000)
        .find_map(|count| Some((count, unsaved(bot)?)))
        .unwrap();
    assert_eq!(warning["over_quota"], true);
    saved
}

#[test]
fn a_name_stops_at_its_quota_across_restarts_and_its_classmate_goes_on() {
    let data = Data::new();
    let server = small_server(&data);
    let (mut script, mut ann) = (server.bot(), server.bot());
    let code = script.join("Script");
    ann.join("Ann");
    let saved = fill_quota(&mut script);
    assert!((250..300).contains(&saved), "{saved}");
    assert_eq!(unsaved(&mut ann), None);
    assert_eq!(data.export(&["--games"]).lines().count(), 1 + saved + 1);
    assert_eq!(server.metric("games_over_quota_total"), 1.0);
    let lesson = server.host("GET", "lesson", "");
    assert_eq!(lesson["saving"], true);
    assert!(
        lesson["storage_problem"]
            .to_string()
            .contains("Games not saved: 1.")
    );
    drop(server);

    let server = small_server(&data);
    let mut script = server.bot();
    script.ask(&format!("rejoin {code}"));
    assert!(fill_quota(&mut script) <= 1);
    server.host("DELETE", "lessons/1", "");
    assert_eq!(unsaved(&mut script), None);
}

#[test]
fn a_script_with_many_names_leaves_room_for_listed_pupils_and_other_classes() {
    let data = Data::new();
    let server = small_server(&data);
    let other = server.make_class("8A");
    let card = server.host("POST", "list", "Ann Lee")["pupils"][0]["code"].clone();
    let refusal = (0..20).find_map(|number| {
        let mut script = server.bot();
        let reply = script.ask(&format!("join Script {number}"));
        if reply.0[0]["event"] == "error" {
            return Some((number, reply.code()));
        }
        fill_quota(&mut script);
        None
    });
    assert_eq!(refusal, Some((10, json!("no_room"))));

    let (mut ann, mut ben) = (server.bot(), other.bot());
    ann.ask(&format!("rejoin {}", card.as_str().unwrap()));
    ben.join("Ben");
    assert_eq!([unsaved(&mut ann), unsaved(&mut ben)], [None, None]);
    assert_eq!(server.metric("saving"), 1.0);
}

#[test]
fn blank_cells_count_towards_a_workbooks_limit() {
    let server = Server::capped(&[]);
    let preview = |cells| server.try_host("POST", "list?preview=true", workbook_of_blanks(cells));
    let below = preview(19_999);
    assert!(
        below.status() == 200 && below.body().contains("Ann"),
        "{below:?}"
    );
    let above = preview(20_000);
    assert!(
        above.status() == 422 && above.body().contains("20000 cells"),
        "{above:?}"
    );
}

#[test]
fn five_hundred_names_that_begin_alike_are_told_apart_and_one_more_is_refused() {
    let server = Server::capped(&[]);
    let preview = server.host("POST", "list?preview=true", &alike_names(500));
    let pupils = preview["pupils"].as_array().unwrap();
    let names = pupils.iter().map(|pupil| pupil["name"].to_string());
    assert_eq!(std::collections::HashSet::<_>::from_iter(names).len(), 500);
    let above = server.try_host("POST", "list?preview=true", alike_names(501));
    assert!(
        above.status() == 422 && above.body().contains("500"),
        "{above:?}"
    );
}

#[test]
fn names_that_have_only_made_claims_are_cleared_in_one_step() {
    let server = Server::capped(&[]);
    for number in 0..250 {
        let mut script = server.bot();
        script.join(&format!("Script {number}"));
        script.ask("claim 3n").event("claim");
    }
    let mut ann = server.bot();
    ann.join("Ann");
    ann.play("2");
    server.host("DELETE", "unplayed", "");
    let left = server.host("GET", "players", "");
    assert_eq!(
        (left.as_array().unwrap().len(), &left[0]["name"]),
        (1, &json!("Ann"))
    );
}

#[test]
fn under_aliases_join_does_not_tell_who_is_in_the_class() {
    let server = Server::with_config("class.aliases = true");
    server.host("POST", "list", "Ann Lee");
    for name in ["Ann Lee", "Ben Ode"] {
        let mut visitor = server.bot();
        let joined = visitor.ask(&format!("join {name}")).event("joined");
        assert_eq!(joined["name"], name);
        let seen = format!("{joined}{:?}{:?}", visitor.ask("who"), visitor.ask("top"));
        assert!(!seen.contains(&format!("{name} (")), "{seen}");
    }
    assert!(
        server
            .host("GET", "players", "")
            .to_string()
            .contains("Ann Lee (2)")
    );
}
