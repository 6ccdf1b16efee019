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

#[test]
fn three_kinds_of_pupil_come_out_as_such_with_those_in_need_first() {
    for seed in 0..10 {
        let pupils = lesson(seed).pupils();
        let row = |pupil: &Value| {
            format!("{} {}", pupil["name"], pupil["understanding"]).replace('"', "")
        };
        let found = pupils.iter().map(row).collect_vec();
        assert_eq!(
            found,
            [
                "Random guessing",
                "Endgame endgame_only",
                "Perfect understands"
            ],
            "seed {seed}"
        );
        assert_eq!(pupils[2]["percent_taken"], 100);
        assert_eq!(pupils[2]["mastered"][0], "sticks");
    }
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

#[test]
fn only_real_choices_in_games_without_a_hint_are_chances() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    let mut chances_after = |lines: &str| {
        lines.split(',').for_each(|line| drop(room.say(ann, line)));
        let pupil = room.pupil("Ann");
        assert_eq!(
            (&pupil["understanding"], &pupil["percent_taken"]),
            (&"too_few_moves".into(), &Value::Null)
        );
        ["chances_taken", "chances"].map(|key| pupil[key].as_u64().unwrap())
    };
    assert_eq!(chances_after("7,2,hint,3"), [0, 0], "a hint was used");
    assert_eq!(chances_after("5,1,1"), [0, 0], "it could not be won");
    assert_eq!(
        chances_after("play nim 1,1"),
        [0, 0],
        "there was no wrong move"
    );
    assert_eq!(chances_after("7,2,1,resign"), [1, 2]);
}
