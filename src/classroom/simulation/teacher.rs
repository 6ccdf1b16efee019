//! A teacher who gives every command at random, even when it will be refused.

use strum::VariantArray;

use super::{PUPILS, Simulation};
use crate::classroom::class::{
    Adjustment, Amendment, ClaimsShown, DemonstrationStep, Input, LessonId, ListEntry, ListedPupil,
    MatchBy, NewTask, PlayerId, Reply, Settlement, TaskAmendment, TaskId, TeacherCommand,
};
use crate::classroom::protocol::TaskKind;

pub(super) const GAMES: [&str; 4] = ["sticks", "candies", "nim", "marienbad"];

impl Simulation {
    pub(super) fn teacher_acts(&mut self) {
        let rng = &mut self.rng;
        let index = rng.usize(..PUPILS);
        let id = self.pupils[index].id().unwrap_or(PlayerId(0));
        let amend = |name, removed| TeacherCommand::Amend(id, Amendment { name, removed });
        let task = rng.choice(self.room.task_ids()).unwrap_or(TaskId(0));
        // Each range is a command's share. A new command takes the next number from `Resume`'s.
        let command = match rng.u8(..61) {
            0..2 => TeacherCommand::Pause {
                message: "Listen".into(),
            },
            2..10 => TeacherCommand::Adjust(Adjustment {
                game: rng.choice(GAMES).filter(|_| rng.bool()).map(Into::into),
                hints: rng.bool().then(|| rng.bool()),
                aliases: Some(rng.u8(..4) == 0),
                door_closed: Some(rng.u8(..4) == 0),
                list_only: Some(rng.u8(..8) == 0),
                rules: (rng.u8(..5) == 0).then(|| format!("1-{} wins", rng.u8(2..22))),
                claims_shown: rng.choice([ClaimsShown::None, ClaimsShown::Wrong, ClaimsShown::All]),
                chart_revealed: Some(rng.bool()),
            }),
            10..14 => TeacherCommand::StartTournament { minutes: 3.0 },
            14 => TeacherCommand::EndTournament,
            15 => TeacherCommand::ClearPodium,
            16 => amend(None, Some(true)),
            17..24 => amend(None, Some(false)),
            24..26 => amend(Some(format!("Renamed {}", rng.u8(..4))), None),
            26 => TeacherCommand::IssueCode(id),
            27 => TeacherCommand::StartLesson {
                title: String::new(),
            },
            28 => TeacherCommand::DeleteLesson(LessonId(
                self.room.lesson().0 - rng.u64(..u64::from(self.room.lesson().number())),
            )),
            29 => TeacherCommand::DeletePlayer(id),
            30 => TeacherCommand::DeleteSimulated,
            31 => TeacherCommand::DeleteUnplayed,
            32 if rng.bool() => TeacherCommand::UndoImport,
            32 => TeacherCommand::IssueCards {
                players: None,
                keeps_codes: rng.bool(),
            },
            33 | 34 => {
                let settlement = Settlement {
                    rest: *rng
                        .choice(&[None, Some(MatchBy::Id), Some(MatchBy::Name)])
                        .unwrap(),
                    ..Settlement::default()
                };
                let rows = [1, 2].map(|row| ListedPupil {
                    row,
                    entry: ListEntry {
                        name: format!("Listed {}", rng.u8(..3)).into(),
                        other_name: rng.bool().then(|| "梁家欣".into()),
                        student_id: rng.bool().then(|| format!("{row}{}", rng.u8(..3)).into()),
                        number: rng.bool().then(|| rng.u16(..5)),
                    },
                });
                let matcher = self.room.view().list_matcher();
                TeacherCommand::Enlist(
                    matcher
                        .compare(&rows, &settlement, &|| false)
                        .unwrap_or_default(),
                )
            }
            35 => TeacherCommand::SetQuiz,
            36 => TeacherCommand::Demonstrate(DemonstrationStep::Start { piles: None }),
            37 => TeacherCommand::EndLesson,
            38..42 => TeacherCommand::SetTask(NewTask {
                game: rng.choice(GAMES).filter(|_| rng.bool()).map(Into::into),
                due: rng.bool().then(|| "2027-01-04T10:00:00Z".into()),
                ..NewTask::of_kind(*rng.choice(TaskKind::VARIANTS).unwrap())
            }),
            42..45 => TeacherCommand::AmendTask(
                task,
                TaskAmendment {
                    open: Some(rng.bool()),
                    weight: Some(f64::from(rng.i8(-1..4))),
                    ..TaskAmendment::default()
                },
            ),
            45 => {
                self.fixed.forget_work(|of, _| of == task);
                TeacherCommand::DeleteTask(task)
            }
            46 | 47 => {
                self.fixed.forget_work(|of, by| (of, by) == (task, id));
                TeacherCommand::AllowRetake(task, id)
            }
            _ => TeacherCommand::Resume,
        };
        self.note((&command).into());
        let before = self.room.lasting_facts();
        match self.room.step(Input::Teacher(command)) {
            Reply::Delete(deletion) => self.delete(&deletion),
            Reply::Pupils(enrolled) => {
                for (id, code) in enrolled
                    .into_iter()
                    .filter_map(|it| Some((it.id, it.code?)))
                {
                    self.pupils
                        .iter_mut()
                        .filter(|pupil| pupil.id() == id)
                        .for_each(|pupil| pupil.take_code(code.clone()));
                }
            }
            Reply::NewCode(code) => self.pupils[index].take_code(code),
            Reply::TeacherRefused(_) => assert_eq!(
                self.room.lasting_facts(),
                before,
                "a refusal changes nothing"
            ),
            _ => {}
        }
    }

    pub(super) fn teacher_lets_everybody_play(&mut self) {
        let open_door = Adjustment {
            door_closed: Some(false),
            list_only: Some(false),
            ..Adjustment::default()
        };
        let let_back = |id| {
            TeacherCommand::Amend(
                id,
                Amendment {
                    name: None,
                    removed: Some(false),
                },
            )
        };
        let everybody = self
            .pupils
            .iter()
            .filter_map(|pupil| pupil.id())
            .map(let_back);
        for command in everybody.chain([TeacherCommand::Resume, TeacherCommand::Adjust(open_door)])
        {
            self.room.step(Input::Teacher(command));
        }
    }
}
