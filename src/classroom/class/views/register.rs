//! What the teacher's page shows of the lesson and of each player.

use std::sync::Arc;

use serde::Serialize;

use super::ClassView;
use super::board::Standings;
use super::conjectures::{ClassClaims, DemonstratedGame};
use crate::classroom::class::scores::{Assessment, Chart, Findings};
use crate::classroom::class::{BeforeImport, ClaimsShown, LessonId, PlayerId, PlayerRecord};
use crate::classroom::protocol::Doing;
use crate::game::{OwnRules, Variant};
use crate::protocol::phrases::rules;

/// The teacher sees everybody who has played in the tournament, up to this many.
const MOST_STANDINGS: usize = 500;

/// The current lesson, as the teacher has set it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Overview {
    id: LessonId,
    title: String,
    /// Whether its attendance, points and labels are fixed.
    ended: bool,
    /// Whether it began by itself, and so does not end by itself.
    automatic: bool,
    /// The game of the register's labels, with its rules if they are made up.
    marked_game: String,
    game: String,
    games: Vec<String>,
    hints: bool,
    aliases: bool,
    door_closed: bool,
    list_only: bool,
    chart_revealed: bool,
    pause: Option<String>,
    tournament: Option<Standings>,
    chart: Chart,
    guests: usize,
    /// These are the rules in words, and if the teacher has made them up, as they were typed.
    rules: String,
    made_up_rules: Option<String>,
    /// The same as `made_up_rules`, as data.
    made_up: Option<MadeUpRules>,
    claims_shown: ClaimsShown,
    claims: Option<ClassClaims>,
    demonstration: Option<DemonstratedGame>,
}

/// Rules that the teacher has made up, in the fields that describe any game in JSON.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MadeUpRules {
    /// The numbers of sticks that a move may take, in ascending order.
    take: Vec<u32>,
    #[cfg_attr(test, ts(type = r#""wins" | "loses""#))]
    last_stick: &'static str,
}

impl MadeUpRules {
    fn new(rules: OwnRules) -> Self {
        Self {
            take: rules.take().counts(OwnRules::MOST_TAKEN).collect(),
            last_stick: rules.last_stick().as_str(),
        }
    }
}

/// One player, with their figures for this lesson, and their marks in its game.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Pupil {
    id: PlayerId,
    name: Arc<str>,
    alias: Arc<str>,
    simulated: bool,
    removed: bool,
    online: bool,
    /// Whether they are here or have played in this lesson.
    taking_part: bool,
    doing: Doing,
    opponent: Option<Arc<str>>,
    won: u64,
    lost: u64,
    points: u64,
    streak: u32,
    mastered: Vec<String>,
    #[serde(flatten)]
    assessment: Assessment,
    #[serde(flatten)]
    findings: Findings,
    /// Whether they have a game in hand, or have finished a game, a marked task, or a quiz in this
    /// lesson.
    /// Claims and single moves are too cheap for a script to count.
    has_games: bool,
    /// Whether they are on the class list.
    listed: bool,
    student_id: Option<String>,
    number: Option<u16>,
    other_name: Option<String>,
    /// Their place on the class list, which rises with their class number.
    place: Option<u32>,
    /// Whether their card can be printed again with the code that they have.
    can_reprint: bool,
    /// What the latest import did to them, if anything.
    #[cfg_attr(test, ts(type = r#""added" | "changed" | null"#))]
    imported: Option<&'static str>,
}

impl Pupil {
    pub(crate) fn id(&self) -> PlayerId {
        self.id
    }

    /// Sorting by this puts those who take part first, and of them those who need help most.
    /// The rest is in the class list's order.
    pub(crate) fn need_for_help(&self) -> impl Ord + use<> {
        (
            !self.taking_part,
            self.assessment.understanding,
            self.assessment.percent_taken,
            self.place.unwrap_or(u32::MAX),
        )
    }
}

impl ClassView<'_> {
    pub(crate) fn overview(self) -> Overview {
        let lesson = self.lesson;
        let variant = lesson.game();
        Overview {
            id: lesson.id(),
            title: lesson.title().to_owned(),
            ended: lesson.has_ended(),
            automatic: lesson.attendance().is_automatic(),
            marked_game: lesson.marked_game().to_owned(),
            game: variant.name.clone(),
            games: self
                .shared
                .catalog
                .games()
                .iter()
                .map(|it| it.name.clone())
                .collect(),
            hints: lesson.settings().hints,
            aliases: self.people.uses_aliases(),
            door_closed: lesson.is_door_closed(),
            list_only: lesson.is_list_only(),
            chart_revealed: lesson.is_chart_revealed(),
            pause: lesson.pause_message().map(str::to_owned),
            tournament: self.standings(self.listings.standings().places(0).take(MOST_STANDINGS)),
            chart: self.scores.this_lesson().charts().of(variant),
            guests: self.guests(),
            rules: rules(variant, variant.piles),
            made_up_rules: lesson.made_up_rules().map(|rules| rules.to_string()),
            made_up: lesson.made_up_rules().map(MadeUpRules::new),
            claims_shown: lesson.claims_shown(),
            claims: Some(self.every_claim()),
            demonstration: self.demonstrated_game(),
        }
    }

    /// Up to `count` players from `first` on, in the order in which they joined.
    pub(crate) fn pupils(self, first: PlayerId, count: usize) -> Vec<Pupil> {
        let records = self.people.roster().starting_at(first).take(count);
        records.map(|record| self.pupil(record)).collect()
    }

    fn pupil(self, record: &PlayerRecord) -> Pupil {
        let id = record.id;
        let roster = self.people.roster();
        let progress = self.scores.this_lesson().of(id);
        let typed_name = |id| Arc::clone(roster.record(id).name.text());
        let is_in_force =
            |key: &str| key == self.lesson.marked_game() || self.shared.catalog.find(key).is_some();
        Pupil {
            id,
            name: typed_name(id),
            alias: Arc::clone(roster.alias(id)),
            simulated: record.simulated,
            removed: record.removed,
            listed: record.is_listed(),
            student_id: record.student_id().map(str::to_owned),
            number: record.number(),
            other_name: record.other_name().map(str::to_owned),
            place: record.listing.as_ref().map(|listing| listing.place),
            can_reprint: record.code_seed.is_some(),
            imported: record.before_import.as_deref().map(|before| match before {
                BeforeImport::Absent => "added",
                BeforeImport::Present { .. } => "changed",
            }),
            online: self.people.is_connected(id),
            taking_part: self.is_taking_part(id),
            doing: self.play.doing(id),
            opponent: self.play.games().opponent_of(id).map(typed_name),
            won: progress.games().won,
            lost: progress.games().lost,
            points: progress.points(),
            streak: progress.streak(),
            mastered: progress
                .streaks()
                .iter()
                .filter(|&(key, streak)| streak.mastered && is_in_force(key))
                .map(|(key, _)| Variant::name_in_key(key).to_owned())
                .collect(),
            assessment: self.studies.of(id).assessment(self.lesson.marked_game()),
            findings: self.studies.of(id).findings(self.lesson.marked_game()),
            has_games: self.scores.has_games(id)
                || self.studies.of(id).has_quiz_mark()
                || self.play.games().of(id).is_some()
                || self.tasks.has_mark_for(id),
        }
    }
}
