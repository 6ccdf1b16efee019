use itertools::Itertools;

use super::*;

/// Each pupil plays right below this many sticks, and at random from there up.
const PUPILS: [(&str, u32); 3] = [("Perfect", u32::MAX), ("Random", 0), ("Endgame", 9)];

/// Twelve rounds of everybody against everybody, with a challenge each in between.
fn lesson(seed: u64) -> Room {
    let (mut room, mut rng) = (Room::new(policy(), seed), Rng::with_seed(seed));
    let pupils = PUPILS.map(|(name, sight)| (room.join(name), sight));
    let mut play = |room: &mut Room, players: &[(ConnectionId, u32)], start: &str| {
        players
            .iter()
            .for_each(|&(connection, _)| drop(room.say(connection, start)));
        while let Some((best, connection, sight)) = players
            .iter()
            .find_map(|&(connection, sight)| Some((room.best_line(connection)?, connection, sight)))
        {
            let game = room.game_waiting_for(connection).unwrap();
            let guess = match game.piles().total() {
                _ if game.is_choosing() => rng.choice(["yes", "no"]).unwrap().to_owned(),
                left => rng.u32(1..=left.min(3)).to_string(),
            };
            let line = if game.piles().total() < sight {
                best
            } else {
                guess
            };
            room.say(connection, &line);
        }
    };
    for _ in 0..12 {
        for two @ [one, _] in [[0, 1], [1, 2], [2, 0]] {
            play(&mut room, &two.map(|index| pupils[index]), "match");
            play(&mut room, &[pupils[one]], "challenge");
        }
    }
    room
}

/// Sticks has only about twenty large positions that are dealt, so now and then a guesser is lucky.
#[test]
fn three_kinds_of_pupil_come_out_as_such_with_those_in_need_first() {
    let comes_out_right = |&seed: &u64| {
        let pupils = lesson(seed).pupils();
        let row = |pupil: &Value| {
            format!("{} {}", pupil["name"], pupil["understanding"]).replace('"', "")
        };
        let found = pupils.iter().map(row).collect_vec();
        assert!(
            found[2] == "Perfect understands" && !found[1].ends_with("understands"),
            "{found:?}"
        );
        assert_eq!(pupils[2]["percent_taken"], 100);
        assert_eq!(pupils[2]["mastered"][0], "sticks");
        found[..2] == ["Random guessing", "Endgame endgame_only"]
    };
    assert!((0..20).filter(comes_out_right).count() >= 17);
}

#[test]
fn the_losing_numbers_appear_and_reach_the_board_only_when_revealed() {
    let mut room = lesson(1);
    assert_eq!(room.board()["chart"], Value::Null);
    room.adjust(json!({"chart_revealed": true}));
    let board = room.board();
    let is_low =
        |bar: &&Value| 10 * bar["won"].as_u64().unwrap() < 3 * bar["seen"].as_u64().unwrap();
    let low = board["chart"]["bars"]
        .as_array()
        .unwrap()
        .iter()
        .take(20)
        .filter(is_low);
    assert_eq!(low.map(|bar| &bar["at"]).collect_vec(), [1, 5, 9, 13, 17]);
}

/// Ann's label, and her chances taken and had, after she has typed these lines.
fn marks_after(room: &mut Room, ann: ConnectionId, lines: &str) -> (String, [u64; 2]) {
    lines.split(',').for_each(|line| drop(room.say(ann, line)));
    let pupil = room.pupil("Ann");
    (
        pupil["understanding"].as_str().unwrap().to_owned(),
        ["chances_taken", "chances"].map(|key| pupil[key].as_u64().unwrap()),
    )
}

#[test]
fn only_real_choices_that_no_hint_has_helped_with_are_chances() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    let mut chances_after = |lines| marks_after(&mut room, ann, lines).1;
    assert_eq!(chances_after("7,hint,2,3"), [0, 0], "a hint was used");
    assert_eq!(chances_after("5,1,resign"), [0, 0], "it could not be won");
    assert_eq!(
        chances_after("7,2,1"),
        [1, 2],
        "they count as they are made"
    );
    assert_eq!(
        chances_after("hint,quit"),
        [1, 2],
        "and nothing takes them back"
    );
    assert_eq!(room.pupil("Ann")["percent_taken"], Value::Null);
}

#[test]
fn replaying_or_choosing_positions_does_not_pass_for_understanding() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    assert_eq!(
        marks_after(&mut room, ann, &"10,1,resign,".repeat(10)),
        ("too_few_moves".into(), [1, 1])
    );
    let chosen = (3..30).map(|n| format!("{},1,resign", 4 * n + 2)).join(",");
    assert_eq!(
        marks_after(&mut room, ann, &chosen),
        ("learning".into(), [28, 28])
    );
    let evidence = serde_json::to_value(room.view().studies.of(PlayerId(1)).explained()).unwrap();
    has(evidence[0]["why"].to_string(), "too few were dealt");
}

#[test]
fn each_game_has_its_own_label_and_the_register_shows_the_lessons() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    room.say(ann, "quiz");
    room.finish_perfectly(ann);
    let badly = (5..25)
        .map(|size| format!("play nim {size} 40,a1,resign"))
        .join(",");
    assert_eq!(
        marks_after(&mut room, ann, &badly),
        ("understands".into(), [8, 8])
    );
    room.adjust(json!({"game": "nim"}));
    assert_eq!(room.pupil("Ann")["understanding"], "guessing");
}

#[test]
fn the_games_of_thirty_novices_mark_the_losing_piles_and_no_other() {
    let mut room = Room::standard();
    room.adjust(json!({"chart_revealed": true}));
    let pupils = (0..30)
        .map(|number| room.join(&number.to_string()))
        .collect_vec();
    let mut rng = Rng::with_seed(1);
    for round in 0..4 {
        for two in pupils.chunks(2) {
            two.iter().for_each(|&pupil| room.type_line(pupil, "match"));
            while let Some(&mover) = two
                .iter()
                .find(|&&pupil| room.game_waiting_for(pupil).is_some())
            {
                room.type_line(mover, rng.choice(["yes", "1", "2", "3"]).unwrap());
            }
            let board = room.board();
            let marked = board["chart"]["bars"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|bar| bar["losing"] == true);
            let marked = marked.map(|bar| bar["at"].as_u64().unwrap()).collect_vec();
            assert!(
                marked.iter().zip(0..).all(|(&pile, n)| pile == 4 * n + 1),
                "{marked:?}"
            );
            assert!(round < 3 || marked.len() >= 4, "{marked:?}");
        }
    }
}
