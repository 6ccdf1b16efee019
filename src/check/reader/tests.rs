use super::*;

#[test]
fn a_pile_is_found_however_it_is_spaced_or_labelled() {
    for (text, sticks) in [
        ("| | |\nTake: ", 3),
        ("|||", 3),
        ("| | | \n", 3),
        ("||||| ||  (7)", 7),
        ("Sticks: | (1 left)", 1),
        ("| | | | |\nI take 1\n| | | |\nWon 1 | Lost 0", 4),
        ("+------+\n| NIM  |\n|      |\n+------+\n[||]", 2),
        ("| | |\n| | |\n| | |", 3),
        ("||||||||||\n||", 12),
        ("|  Pile: |||   |", 3),
    ] {
        let drawn = Drawing::read(text).map(|drawing| drawing.count(sticks));
        assert_eq!(drawn, Some(sticks), "{text}");
    }
    for text in ["| Sticks |", "Each | is a stick", "|_| |_|", "I I I"] {
        assert_eq!(Drawing::read(text), None, "{text}");
    }
}

#[test]
fn the_computers_move_is_told_from_other_numbers() {
    for text in [
        "The computer removes 2 sticks.",
        "You took 3. I take two, leaving 5.",
        "With 7 left, the computer picks 2 stick(s) from the pile",
        "Round 3\nComputer's move: 2\nTake 1-3 (5 left): ",
        "2 sticks were removed by the computer",
        "You take 1 and HAL grabs 2",
        "Thinking... I'll take... 2!\nYou may take 1, 2 or 3.",
        "Removed 3.\nCPU removed 2 (5 remain)",
    ] {
        assert_eq!(Numbers::read(text).taken(), Some(2), "{text}");
    }
    for text in [
        "Computer takes 1, 4 left",
        "Player 2 takes 1 (4 now)",
        "I took the last stick",
        "I take a stick",
    ] {
        assert_eq!(Numbers::read(text).taken(), Some(1), "{text}");
    }
    for text in [
        "I can't take 5 sticks",
        "The computer takes 1 to 3 sticks",
        "You took the last stick",
        "Whoever takes the last stick loses",
        "Computer wins: 2",
    ] {
        assert_eq!(Numbers::read(text).taken(), None, "{text}");
    }
}

#[test]
fn what_is_left_is_read_in_order() {
    for text in [
        "19 candies left,\nI take 3.\n\n16 candies left, take 1-4: ",
        "You took 2, leaving 19. I eat 3, so there are 16.",
        "Remaining: 19\nComputer: 3\nYour turn: 16 candies in the bowl (1 - 4)",
    ] {
        assert_eq!(Numbers::read(text).left(), [19, 16], "{text}");
    }
}

#[test]
fn a_result_is_read_from_the_players_side() {
    let won = [
        "You win!!",
        "The computer took the last stick and loses.",
        "I lose :(",
        "You beat me!",
        "You defeated the computer",
        "Winner: player",
        "I took the last one. Victory!",
        "You won this one. Wins: 1, losses: 0",
        "Whoever takes the last stick loses, so you win",
        "Congratulations!",
        "HAL loses",
    ];
    let lost = [
        "You lose!",
        "Player 2 (computer) wins",
        "1 candy left, you lose.",
        "You took the last stick, so the computer wins.",
        "You took the last stick - I win",
        "The winner is the computer",
        "You didn't win. Try to win next time!",
        "You were beaten by the computer",
        "You lost to the computer\n0 wins, 1 loss",
    ];
    for (texts, verdict) in [(&won[..], Verdict::Won), (&lost[..], Verdict::Lost)] {
        for text in texts {
            assert_eq!(read_verdict(text, ""), Some(verdict), "{text}");
        }
    }
    for text in [
        "Game over",
        "If you take the last stick, you lose",
        "You won 2 games",
        "I won't",
    ] {
        assert_eq!(read_verdict(text, ""), None, "{text}");
    }
    assert_eq!(read_verdict("You lose!\nYou win!", ""), Some(Verdict::Both));
    let banner = "WIN OR LOSE\n";
    assert_eq!(
        read_verdict("You win\nWIN OR LOSE", banner),
        Some(Verdict::Won)
    );
}

#[test]
fn a_tally_is_read_in_either_order() {
    for text in [
        "You won 2 games and lost 3 games.\nAll players: 41 won, 97 lost, 12 online.",
        "Losses: 3 Wins: 2",
        "3 losses, 2 wins",
        "Played: 5 | Won: 2 | Lost: 3 | Win rate: 40.0%",
        "Out of 5 games you won two and the computer won three",
        "Final score - You: 2, Computer: 3",
        "Wins/Losses: 2/3",
        "Played  Won  Lost\n-----\n  5  2  3",
        "Games won by the computer: 3\nGames won by you: 2",
        "You won a total of 2 games against me and lost 3",
        "Total wins: 2\nTotal losses: 3",
        "2W 3L",
        "You 2 - 3 Computer",
        "I take 1.\nYou win!\nWon 2, lost 3",
    ] {
        assert_eq!(read_tally(text), Some((2, 3)), "{text}");
    }
    assert_eq!(read_tally("Score: 2 3"), None);
    assert_eq!(read_tally("You won 2 games"), None);
}

#[test]
fn questions_outside_the_game_get_a_courteous_answer() {
    for (text, answer) in [
        ("You lose. Press Enter to exit...", Some("")),
        ("Play again? (y/n) ", Some("y")),
        ("Another game, yes or no?\n", Some("yes")),
        ("Type a number and press Enter: ", None),
        ("Enter 0 to quit: ", None),
    ] {
        assert_eq!(Question::read(text).courtesy(), answer, "{text}");
    }
    assert!(Question::read("How many sticks\n").asks());
    assert!(!Question::read("Welcome to Sticks!\n").asks());
    assert!(!Question::read("| | |\n").asks());
}

#[test]
fn escape_codes_are_dropped_and_controls_made_harmless() {
    let bytes = b"\x1b]0;title\x07\x1b[1;31mYou win\x1b[0m\x1b[2J\x1b[H||\r\nwait\rdone\x07";
    assert_eq!(plain_text(bytes), "You win\n||\nwait\ndone");
    assert_eq!(harmless("a\x1b\u{202e}"), "a\u{fffd}\u{fffd}");
}

proptest::proptest! {
    #[test]
    fn any_output_is_read_and_is_safe_to_show(text in "([-|1-3.,( \\n\u{1b}é]|won |I take |\\PC){0,60}") {
        let text = plain_text(text.as_bytes());
        let _ = (Drawing::read(&text), Numbers::read(&text), Question::read(&text).courtesy());
        let _ = (read_verdict(&text, ""), read_tally(&text));
        proptest::prop_assert!(!harmless(&text).contains(char::is_control));
    }
}

#[test]
fn a_result_is_evidence_only_where_its_side_is_named() {
    let reading = |text| (read_verdict(text, ""), states_result(text));
    assert_eq!(reading("Robo beat you"), (Some(Verdict::Lost), false));
    assert_eq!(reading("Sam has won!"), (Some(Verdict::Won), false));
    assert_eq!(reading("Ha, I have won!"), (Some(Verdict::Lost), true));
}
