use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use super::*;
use crate::classroom::class::tests::{Room, policy};
use crate::classroom::class::{Deleted, Deletion, Input, Reply, TeacherCommand};
use crate::classroom::lists::{self, Picks};

fn compare(room: &Room, file: &str, settlement: &Settlement) -> Comparison {
    let rows = lists::read(file.as_bytes(), &Picks::default(), &|| false)
        .unwrap()
        .1
        .unwrap();
    room.view()
        .list_matcher()
        .compare(&rows, settlement, &|| false)
        .unwrap()
}

/// Returns nothing if the teacher has to be asked.
fn import(room: &mut Room, file: &str, rest: Option<MatchBy>) -> Option<Vec<Enrolled>> {
    let comparison = compare(
        room,
        file,
        &Settlement {
            rest,
            ..Settlement::default()
        },
    );
    match room.step(Input::Teacher(TeacherCommand::Enlist(comparison))) {
        Reply::Pupils(pupils) => Some(pupils),
        _ => None,
    }
}

fn class_of(file: &str) -> Room {
    let mut room = Room::new(policy(), 1);
    import(&mut room, file, None).unwrap();
    room
}

/// Each pupil's player number, name and any student id, in the list's order.
fn register(room: &Room) -> String {
    let pupils = json!(room.view().pupils(PlayerId(0), usize::MAX));
    let pupils = pupils
        .as_array()
        .unwrap()
        .iter()
        .sorted_by_key(|it| it["place"].as_u64());
    let describe = |pupil: &Value| {
        let [name, id] = ["name", "student_id"].map(|key| pupil[key].as_str().unwrap_or_default());
        format!("{} {name} {id}", pupil["id"]).trim().to_owned()
    };
    pupils.map(describe).join(", ")
}

fn undo(room: &mut Room) {
    let Reply::Delete(Deletion::Players(ids)) =
        room.step(Input::Teacher(TeacherCommand::UndoImport))
    else {
        panic!("there was nothing to undo");
    };
    room.step(Input::Deleted(Deleted::Players(ids)));
}

#[test]
fn an_update_that_is_clear_needs_no_question_and_can_be_undone() {
    for (before, after, expected) in [
        (
            "No.,Name\n1,Au Man\n2,Ho Chi\n4,Ng Wing",
            "No.,Name\n5,Ng Wing\n1,Au Man\n2,Chan Yee\n3,Ho Chi",
            "1 Au Man, 4 Chan Yee, 2 Ho Chi, 3 Ng Wing",
        ),
        (
            "ID,Name\n00412,Tess Abara",
            "ID,Name\n412,Tess Abara\n414,Al Cole",
            "1 Tess Abara 00412, 2 Al Cole 414",
        ),
        (
            "Ann Lee\nCy Poe\nDi Roy",
            "Ann Lee\nBo Day\nDi Roy",
            "1 Ann Lee, 2 Cy Poe, 4 Bo Day, 3 Di Roy",
        ),
        (
            "Ann Lee\nCy Poe\nDi Roy",
            "Tom Lee",
            "1 Ann Lee, 2 Cy Poe, 3 Di Roy, 4 Tom Lee",
        ),
        (
            "ID,Name\n71,Tess Berg",
            "ID,Name\n71,Tess van der Berg",
            "1 Tess van der Berg 71",
        ),
        (
            "ID,Name\n71,Sam Lee",
            "ID,Name\n72,Sam Lee\n71,Sam Lee",
            "2 Sam Lee (2) 72, 1 Sam Lee 71",
        ),
        (
            "中文姓名\n陳嘉欣\n陳家欣",
            "英文姓名,中文姓名\nChan Yan,陳家欣\nChan Yan,陳嘉欣",
            "2 Chan Yan, 1 Chan Yan (2)",
        ),
    ] {
        let mut room = class_of(before);
        let original = register(&room);
        import(&mut room, after, None).unwrap();
        assert_eq!(register(&room), expected);
        assert!(
            import(&mut room, after, None)
                .unwrap()
                .iter()
                .all(|it| it.code.is_none())
        );
        undo(&mut room);
        assert_eq!(register(&room), original);
    }
}

#[test]
fn a_conflict_changes_nothing_until_it_is_settled() {
    for (before, after, conflict, by_id, by_name) in [
        (
            "ID,Name\n71,Chan Yee\n72,Chan Man",
            "ID,Name\n71,Au Kit\n72,Chan Yee",
            "other_name",
            "1 Au Kit 71, 2 Chan Yee 72",
            "3 Au Kit 71, 1 Chan Yee 72, 2 Chan Man",
        ),
        (
            "ID,Name\n71,Ann Lee",
            "ID,Name\n99,Ann Lee",
            "other_id",
            "1 Ann Lee 71, 2 Ann Lee (2) 99",
            "1 Ann Lee 99",
        ),
        (
            "No.,Name\n5,Sam\n6,Sam",
            "No.,Name\n6,Sam\n7,Sam",
            "namesakes",
            "1 Sam, 2 Sam (2)",
            "1 Sam, 2 Sam (2)",
        ),
        (
            "Robert Poe\nAnn Lee",
            "Bobby Poe\nAnn Lee",
            "renamed",
            "1 Robert Poe, 3 Bobby Poe, 2 Ann Lee",
            "1 Robert Poe, 3 Bobby Poe, 2 Ann Lee",
        ),
    ] {
        for (rule, expected) in [(MatchBy::Id, by_id), (MatchBy::Name, by_name)] {
            let mut room = class_of(before);
            let (row, original) = (
                json!(compare(&room, after, &Settlement::default()).rows[0].1),
                register(&room),
            );
            assert_eq!([&row["change"], &row["conflict"]], ["conflict", conflict]);
            assert!(import(&mut room, after, None).is_none());
            assert_eq!(register(&room), original);
            import(&mut room, after, Some(rule)).unwrap();
            assert_eq!(register(&room), expected);
            undo(&mut room);
            assert_eq!(register(&room), original);
        }
    }
}

/// A pupil as the school knows them, and the player who has their results.
#[derive(Clone)]
struct RealPupil {
    name: String,
    id: u32,
    player: Option<PlayerId>,
}

fn random_name(rng: &mut Rng) -> [&'static str; 2] {
    let given = [
        "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou",
    ];
    let family = [
        "Lee", "Poe", "Roy", "Day", "Fox", "Orr", "Nye", "Kay", "Ash", "Eng", "Ito", "Udo",
    ];
    [given, family].map(|words| *rng.choice(&words).unwrap())
}

/// With `ids_are_places`, the column that is headed as ids only counts the rows.
fn file_of(class: &[RealPupil], has_ids: bool, ids_are_places: bool) -> String {
    let row = |(index, pupil): (usize, &RealPupil)| {
        let id = if ids_are_places {
            100 + index as u32
        } else {
            pupil.id
        };
        format!(
            "{},{},{}",
            index + 1,
            pupil.name,
            if has_ids {
                id.to_string()
            } else {
                String::new()
            }
        )
    };
    format!(
        "No.,Name,Student ID\n{}",
        class.iter().enumerate().map(row).join("\n")
    )
}

#[test]
fn after_any_update_everybody_has_their_own_results_or_the_teacher_was_asked() {
    let mut asked = 0;
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (has_ids, ids_are_places) = (rng.bool(), rng.u8(..4) == 0);
        let has_real_ids = has_ids && !ids_are_places;
        // Without real ids, nothing in any file could tell a pupil from a namesake who has taken their place.
        let mut used = std::collections::HashSet::new();
        let mut unused_name = |rng: &mut Rng, kept: Option<&str>| loop {
            let [given, family] = random_name(rng);
            let name = format!("{given} {}", kept.unwrap_or(family));
            if used.insert(name.clone()) || has_real_ids {
                return name;
            }
        };
        let pupil = |id| RealPupil {
            name: unused_name(rng, None),
            id,
            player: None,
        };
        let mut class = (1000..1010).map(pupil).collect_vec();
        let mut room = Room::new(policy(), seed);
        let first = import(&mut room, &file_of(&class, has_ids, ids_are_places), None).unwrap();
        class
            .iter_mut()
            .zip(&first)
            .for_each(|(pupil, enrolled)| pupil.player = enrolled.id);

        let mut renamed = Vec::new();
        for id in 2000..2000 + rng.u32(1..4) {
            let at = rng.usize(..class.len());
            match rng.u8(..4) {
                0 => rng.shuffle(&mut class),
                1 => class.insert(
                    at,
                    RealPupil {
                        name: unused_name(rng, None),
                        id,
                        player: None,
                    },
                ),
                2 => drop(class.remove(at)),
                _ if !renamed.contains(&class[at].id) => {
                    renamed.push(class[at].id);
                    class[at].name = unused_name(rng, class[at].name.split(' ').nth(1));
                }
                _ => {}
            }
        }
        let file = file_of(&class, has_ids, ids_are_places);
        let Some(second) = import(&mut room, &file, None) else {
            asked += 1;
            continue;
        };
        assert!(second.len() == class.len() && second.iter().map(|it| it.id).all_unique());
        for (pupil, enrolled) in class.iter().zip(&second) {
            let was_known = first.iter().any(|it| it.id == enrolled.id);
            assert_eq!(
                enrolled.id.filter(|_| was_known),
                pupil.player,
                "seed {seed}: {} in\n{file}",
                pupil.name
            );
        }
    }
    assert!((100..400).contains(&asked), "{asked}");
}
