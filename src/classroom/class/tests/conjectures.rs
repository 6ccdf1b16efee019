//! Claims, quizzes and made-up rules in a class.

use itertools::Itertools;

use super::*;

#[test]
fn claims_are_counted_and_earn_no_label() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    for claim in ["1", "1 4", "1 5 8", "1 5 9 13", "4n+1"] {
        room.say(ann, &format!("claim {claim}"));
    }
    let pupil = room.pupil("Ann");
    assert_eq!(
        [
            &pupil["claims"],
            &pupil["rule_found_at"],
            &pupil["understanding"]
        ],
        [&json!(5), &json!(4), &json!("too_few_moves")]
    );
}

#[test]
fn the_board_shows_claims_without_names_and_the_right_ones_only_when_revealed() {
    let mut room = Room::standard();
    for (name, claim) in [("Ann", "4n + 1"), ("Bob", "1 3 5"), ("Cy", "5, 3, 1")] {
        let pupil = room.join(name);
        room.say(pupil, &format!("claim {claim}"));
    }
    assert_eq!(room.board()["claims"], Value::Null);
    room.adjust(json!({"claims_shown": "wrong"}));
    let rules = room.board()["rules"].clone();
    let wrong = json!({"claim": "1 3 5", "pupils": 2, "fails_at": 3});
    assert_eq!(
        room.board()["claims"],
        json!({"game": "sticks", "rules": rules, "claims": [wrong], "hidden": 1, "more": 0})
    );
    room.adjust(json!({"claims_shown": "all"}));
    assert_eq!(
        room.board()["claims"],
        json!({"game": "sticks", "rules": rules, "claims": [{"claim": "4n+1", "pupils": 1, "fails_at": null}, wrong], "hidden": 0, "more": 0})
    );
}

#[test]
fn the_teachers_quiz_reaches_everybody_with_positions_of_their_own() {
    let (mut room, ann, bob) = Room::with_match();
    let [cy, di] = ["Cy", "Di"].map(|name| room.join(name));
    room.say(di, "match");
    room.command(TeacherCommand::SetQuiz);
    room.wait(1);
    has(
        room.read(ann),
        "It starts when you have finished this game.",
    );
    assert_eq!(room.pupil("Di")["doing"], "quiz");
    for line in ["claim 1", "match", "challenge", "quiz"] {
        has(room.say(cy, line), "Finish this game first");
    }
    room.say(ann, "resign");
    room.wait(6);
    let papers = [ann, bob, cy, di].map(|pupil| {
        has(room.say(pupil, ""), "Question 1 of 8.");
        room.finish_perfectly(pupil)
    });
    assert!(
        papers
            .iter()
            .all(|marks| marks.contains("You got 8 out of 8 right."))
            && papers.iter().all_unique()
    );
    assert_eq!(
        [
            &room.pupil("Cy")["understanding"],
            &room.pupil("Cy")["quiz_right"]
        ],
        [&json!("understands"), &json!(8)]
    );
}

#[test]
fn a_quiz_outlasts_a_drop_and_its_answers_count_even_if_it_is_left() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    room.say(ann, "quiz");
    let question = room.say(ann, "0");
    room.hang_up(ann);
    let ann = room.rejoin(ann);
    assert!(room.read(ann).ends_with(&question));
    room.say(ann, "quit");
    assert_eq!(
        [&room.pupil("Ann")["chances"], &room.pupil("Ann")["quizzes"]],
        [1, 1]
    );
}

#[test]
fn the_teacher_makes_up_the_lessons_rules_and_a_pupils_own_earn_nothing() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    room.adjust(json!({"rules": "1-5 wins"}));
    has(
        room.say(ann, "rules"),
        "Take 1 to 5 a turn. Whoever takes the last stick wins.",
    );
    has(room.say(ann, "claim 6n"), "That is right for every pile");
    room.win_challenge(ann);
    room.say(ann, "rules 1 wins");
    room.say(ann, "challenge own");
    has(room.finish_perfectly(ann), "earns no point");
    assert_eq!(
        [&room.pupil("Ann")["points"], &room.pupil("Ann")["claims"]],
        [1, 1]
    );

    room.adjust(json!({"rules": "1-6 wins"}));
    assert_eq!(
        [&room.pupil("Ann")["chances"], &room.pupil("Ann")["claims"]],
        [0, 0]
    );
    room.adjust(json!({"game": "sticks"}));
    has(room.say(ann, "play ours"), "There is no such game.");
}

#[test]
fn the_teacher_plays_on_the_board_and_takes_moves_back() {
    let mut room = Room::standard();
    let mut after = |step: Value| {
        let done = room.try_command(TeacherCommand::Demonstrate(
            serde_json::from_value(step).unwrap(),
        ));
        done.map(|_| room.board()["demonstration"].clone())
            .map_err(|error| error.to_string())
    };
    after(json!({"do": "start", "piles": [4]})).unwrap();
    assert_eq!(
        after(json!({"do": "take", "pile": "A", "count": 4})).unwrap_err(),
        "You can only remove 1 to 3 sticks."
    );
    assert_eq!(
        after(json!({"do": "computer"})).unwrap()["piles"],
        json!([1])
    );
    assert_eq!(
        after(json!({"do": "take", "pile": "a", "count": 1})).unwrap()["winner"],
        0
    );
    let undone = after(json!({"do": "undo"})).unwrap();
    assert_eq!(
        [&undone["piles"], &undone["to_move"], &undone["winner"]],
        [&json!([1]), &json!(1), &Value::Null]
    );
    assert_eq!(after(json!({"do": "end"})), Ok(Value::Null));
}

#[test]
fn again_invites_the_last_opponent_and_a_third_loss_brings_one_line_of_advice() {
    let (mut room, ann, bob) = Room::with_match();
    let mut seen = room.say(ann, "resign");
    for _ in 0..4 {
        has(room.say(ann, "again"), "You have invited Bob.");
        has(room.say(bob, "again"), "You are playing Ann");
        seen += &room.say(ann, "resign");
    }
    assert_eq!(seen.matches("Stuck?").count(), 1);
    has(room.say(ann, "match"), "Nobody else is waiting");
}

#[test]
fn the_teacher_sees_every_claim_and_the_board_puts_the_rule_first_and_counts_the_rest() {
    let mut room = Room::standard();
    for number in 0..30 {
        let pupil = room.join(&format!("Pupil {number}"));
        let right_list = (0..4 + number % 12).map(|n| 4 * n + 1).join(" ");
        let formula = ["4n+1", "4n-3", "1+4n"].get(number).copied();
        // The first pupils make so many more claims that the latest five leave out their formula.
        let wrong = (0..if number < 3 { 6 } else { 1 })
            .map(|extra| format!("1 2 {}", 10 + number + 30 * extra));
        for claim in [right_list]
            .into_iter()
            .chain(formula.map(String::from))
            .chain(wrong)
        {
            room.say(pupil, &format!("claim {claim}"));
        }
    }
    assert_eq!(
        room.overview()["claims"]["claims"]
            .as_array()
            .unwrap()
            .len(),
        2 + 12 + 27 + 3 * 4
    );
    room.adjust(json!({"claims_shown": "all"}));
    let shown = room.board()["claims"].clone();
    assert_eq!(
        shown["claims"][0],
        json!({"claim": "4n+1", "pupils": 3, "fails_at": null})
    );
    assert_eq!(
        (shown["claims"].as_array().unwrap().len(), &shown["more"]),
        (12, &json!(1 + 12 + 39 - 12))
    );
}

#[test]
fn a_change_of_rules_hides_the_answer_again_and_moves_the_demonstration_on() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    room.command(TeacherCommand::Demonstrate(DemonstrationStep::Start {
        piles: None,
    }));
    room.adjust(json!({"claims_shown": "all", "chart_revealed": true}));
    room.adjust(json!({"rules": "1-5 wins"}));
    room.say(ann, "claim 6n");
    let board = room.board();
    assert_eq!(
        json!([
            board["claims"]["claims"],
            board["claims"]["game"],
            board["chart"]
        ]),
        json!([[], "ours", null])
    );
    assert_eq!(board["demonstration"]["rules"], board["rules"]);
}

#[test]
fn mastery_of_made_up_rules_does_not_carry_over_to_others() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    room.say(ann, "rules 1 wins");
    for _ in 0..3 {
        room.say(ann, "challenge own");
        room.finish_perfectly(ann);
    }
    has(room.say(ann, "status"), "you have mastered it");
    room.say(ann, "rules 1-5 wins");
    assert!(!room.say(ann, "status").contains("streak"));
    room.say(ann, "challenge own");
    has(
        room.finish_perfectly(ann),
        "Your streak is 1. Win 3 in a row to master own.",
    );
}
