//! Dialogues that depend on a deal or on chance. The fixed ones are in `tests/transcripts`.

use serde_json::Value;

use super::*;
use crate::game::{Catalog, letter};
use crate::protocol::{Cause, Line, View, Vocabulary};

struct Player {
    shared: Shared,
    settings: GameSettings,
    guest: Guest,
    view: View,
}

impl Player {
    fn new(seed: u64) -> Self {
        Self {
            shared: Shared::new(Catalog::new([], 1000).unwrap(), 1000, &Vocabulary::NONE),
            settings: GameSettings {
                game: DefaultGame::Listed(0),
                hints: true,
            },
            guest: Guest::new(Rng::with_seed(seed)),
            view: View::default(),
        }
    }

    fn ask(&mut self, line: &str) -> String {
        let mut reply = Vec::<Event>::new();
        let command = self.shared.parse(&Line::from_bytes(line.as_bytes()));
        self.guest
            .handle(command, &self.shared, self.settings, &mut reply);
        reply.send(Event::Prompt(self.guest.session().prompt()));
        String::from_utf8(self.view.render(Cause::Asked, &reply)).unwrap()
    }

    /// Plays a challenge perfectly, and returns the last reply.
    fn win_challenge(&mut self, game: &str) -> String {
        let mut reply = self.ask(&format!("challenge {game}"));
        assert!(reply.ends_with("Do you want to go first (yes or no): "));
        while let Some(Solo { game, .. }) = self.guest.session().solo() {
            let line = match (game.is_choosing(), game.position().winning_moves().first()) {
                (true, Some(_)) => "yes".to_owned(),
                (true, None) => "NO".to_owned(),
                (false, best) => {
                    format!("{}{}", letter(best.unwrap().pile()), best.unwrap().count())
                }
            };
            reply = self.ask(&line);
        }
        reply
    }
}

#[test]
fn three_challenges_in_a_row_master_any_game() {
    for game in ["sticks", "candies", "nim", "marienbad", "gaps"] {
        let mut player = Player::new(1);
        assert!(player.win_challenge(game).contains("Your streak is 1."));
        player.ask(&format!("challenge {game}"));
        assert!(player.ask("hint").starts_with("No hints"));
        assert!(player.ask("2").starts_with("Please answer yes or no."));
        assert!(player.ask("resign").contains("Your streak is back to 0."));
        player.win_challenge(game);
        assert!(!player.win_challenge(game).contains("mastered"));
        assert!(
            player
                .win_challenge(game)
                .contains(&format!("You have mastered {game}!"))
        );
        assert!(player.ask("review").contains("without a single mistake"));
    }
}

#[test]
fn the_setting_turns_off_hint_and_review_from_the_next_game() {
    let mut player = Player::new(2);
    player.ask("7");
    player.settings = GameSettings {
        game: player.shared.listed_game("nim").unwrap(),
        hints: false,
    };
    assert!(player.ask("hint").starts_with("You can win"));
    player.ask("resign");
    assert!(player.ask("review").contains("turned off"));
    player.ask("7");
    assert!(player.ask("hint").contains("turned off"));
    player.ask("resign");
    assert!(player.ask("challenge").starts_with("Take any number"));
}

#[test]
fn help_fits_one_screen() {
    assert!(Player::new(3).ask("help").lines().count() <= 23);
}

const LINES: [&str; 46] = [
    "",
    "1",
    "1",
    "2",
    "3",
    "4",
    "21",
    "a1",
    "a 2",
    "b1",
    "b 3",
    "c1",
    "d 1",
    "h9",
    "yes",
    "no",
    "hint",
    "hint",
    "review",
    "games",
    "help",
    "resign",
    "candies",
    "challenge",
    "challenge marienbad",
    "play nim 900 31 7 1 2 3 4 5",
    "play gaps 9 10",
    "play candies 3",
    "play candies 1",
    "level easy",
    "level classic",
    "first computer",
    "first me",
    "hnit",
    "quiz",
    "quiz nim",
    "claim 1 5 8",
    "claim own 2n",
    "try",
    "again",
    "rules",
    "rules 1,3,5,7,9,11,13,15,17,19 wins",
    "own",
    "help claim",
    "help rules",
    "take 2",
];

#[test]
fn any_dialogue_is_ascii_within_79_columns() {
    let (mut player, mut rng) = (Player::new(4), Rng::with_seed(4));
    for _ in 0..20_000 {
        let reply = player.ask(rng.choice(LINES).unwrap());
        assert!(reply.is_ascii() && reply.ends_with(": "), "{reply}");
        let (lines, _prompt) = reply.rsplit_once("\r\n").unwrap_or_default();
        for line in lines.split("\r\n") {
            assert!(line.len() <= 79 || line.ends_with('|'), "{line}");
            assert!(!line.ends_with(' ') && !line.contains('\n'), "{line:?}");
        }
    }
}

#[test]
fn in_json_the_turn_rises_exactly_when_the_question_changes() {
    let (mut player, mut rng) = (Player::new(5), Rng::with_seed(5));
    player.ask("json");
    let mut last: Value = player.ask("").parse().unwrap();
    for _ in 0..5_000 {
        let reply = player.ask(rng.choice(LINES).unwrap());
        let mut events: Vec<Value> = reply.lines().map(|line| line.parse().unwrap()).collect();
        let prompt = events.pop().unwrap();
        let has = |name: &str| events.iter().any(|event| event["event"] == name);
        assert!(prompt["event"] == "prompt" && !has("prompt"), "{reply}");
        if has("started")
            || has("moved")
            || has("over")
            || ["for", "number"].iter().any(|key| prompt[key] != last[key])
        {
            assert!(prompt["turn"].as_u64() > last["turn"].as_u64(), "{reply}");
        } else {
            assert_eq!(prompt, last);
        }
        last = prompt;
    }
}
