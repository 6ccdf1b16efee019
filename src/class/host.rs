//! What the teacher sees of the players, and can do about them.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::chart::Chart;
use super::roster::Player;
use super::tournament::Standings;
use super::{Assessment, Class, LessonId, Name, PlayerId, PlayerRecord, Saved};
use crate::game::Ending;
use crate::protocol::{ClassNotice, Doing, Farewell, Refusal};
use crate::scoreboard::Tally;

/// Why the teacher's request was not carried out. Nothing has changed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum HostError {
    #[error("There is no such player.")]
    NoSuchPlayer,
    #[error("There is no such game.")]
    NoSuchGame,
    #[error("Another player has that name, or one that looks like it.")]
    NameTaken,
    #[error(transparent)]
    BadName(Refusal),
    #[error("That is too long: the limit is {limit} characters.")]
    TooLong { limit: usize },
    #[error("A tournament lasts more than 0 and at most 240 minutes.")]
    BadMinutes,
    #[error("A tournament is running. End it first.")]
    TournamentRunning,
}

#[derive(Debug, Serialize)]
pub(crate) struct Overview {
    id: LessonId,
    title: String,
    game: String,
    games: Vec<String>,
    hints: bool,
    aliases: bool,
    door_closed: bool,
    chart_revealed: bool,
    pause: Option<String>,
    tournament: Option<Standings>,
    chart: Chart,
    guests: usize,
}

/// One player, with their figures for this lesson.
#[derive(Debug, Serialize)]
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
}

impl Class {
    pub(crate) fn overview(&self) -> Overview {
        let (lesson, variant) = (&self.lesson, self.shared.lesson_game());
        Overview {
            id: lesson.id,
            title: lesson.title.clone(),
            game: variant.name.clone(),
            games: self
                .shared
                .catalog
                .games()
                .iter()
                .map(|it| it.name.clone())
                .collect(),
            hints: self.shared.hints(),
            aliases: self.uses_aliases(),
            door_closed: lesson.door_closed,
            chart_revealed: lesson.chart_revealed,
            pause: lesson.pause.clone(),
            tournament: self.standings(),
            chart: self.ledger.chart(variant),
            guests: self.guests(),
        }
    }

    pub(crate) fn lesson_id(&self) -> LessonId {
        self.lesson.id
    }

    /// Everybody: those taking part first, and of them those who need help most.
    pub(crate) fn pupils(&self) -> Vec<Pupil> {
        let need = |pupil: &Pupil| {
            (
                !pupil.taking_part,
                pupil.assessment.understanding,
                pupil.assessment.percent_taken,
            )
        };
        self.roster
            .iter()
            .map(|player| self.pupil(player))
            .sorted_by_key(need)
            .collect()
    }

    fn pupil(&self, player: &Player) -> Pupil {
        let (entry, progress) = (&player.entry, self.ledger.of(player.entry.id));
        let typed_name = |id: PlayerId| Arc::clone(self.roster[id].entry.name.text());
        Pupil {
            id: entry.id,
            name: typed_name(entry.id),
            alias: Arc::clone(&player.alias),
            simulated: entry.simulated,
            removed: entry.removed,
            online: player.link.is_some(),
            taking_part: self.is_taking_part(player),
            doing: self.doing(player),
            opponent: self.opponent_of(entry.id).map(typed_name),
            won: progress.games.won,
            lost: progress.games.lost,
            points: progress.points(),
            streak: progress.streak,
            mastered: progress.streaks.mastered().map(str::to_owned).collect(),
            assessment: progress.marks.assess(),
        }
    }

    pub(crate) fn simulated(&self) -> Vec<PlayerId> {
        let entries = self.roster.iter().map(|player| &player.entry);
        entries
            .filter(|entry| entry.simulated)
            .map(|entry| entry.id)
            .collect()
    }

    pub(crate) fn check_known(&self, id: PlayerId) -> Result<(), HostError> {
        self.roster
            .has(id)
            .then_some(())
            .ok_or(HostError::NoSuchPlayer)
    }

    pub(crate) fn rename(&mut self, id: PlayerId, typed: &str) -> Result<(), HostError> {
        self.check_known(id)?;
        let name = Name::parse(typed).map_err(HostError::BadName)?;
        self.roster
            .check_free(&name, id)
            .or(Err(HostError::NameTaken))?;
        self.withdraw_invitation(id);
        self.tell(id, ClassNotice::Renamed(Arc::clone(name.text())));
        self.amend(id, |entry| entry.name = name);
        if let Some(opponent) = self.opponent_of(id).filter(|_| !self.uses_aliases()) {
            self.name_opponent(opponent);
        }
        self.dispatch(None);
        Ok(())
    }

    /// A removed player loses any match in hand, and their code is refused until they are let back.
    pub(crate) fn set_removed(&mut self, id: PlayerId, removed: bool) -> Result<(), HostError> {
        self.check_known(id)?;
        if removed {
            self.walk_out(id, Ending::Quit);
            self.see_off(id, Farewell::Removed);
            self.dispatch(None);
        }
        self.amend(id, |entry| entry.removed = removed);
        Ok(())
    }

    /// The old code stops working. A player who is connected is shown the new one.
    pub(crate) fn reissue_code(&mut self, id: PlayerId) -> Result<String, HostError> {
        self.check_known(id)?;
        let (code, hash) = self.fresh_code();
        self.amend(id, |entry| entry.code = hash);
        self.tell(id, ClassNotice::NewCode(code.clone()));
        self.dispatch(None);
        Ok(code)
    }

    /// Takes up what is left on record after a deletion. Deleted players must have been removed.
    pub(crate) fn reload(&mut self, saved: Saved) {
        let sum = |class: &Self| {
            class
                .roster
                .iter()
                .fold(Tally::default(), |sum, it| sum + it.session.tally())
        };
        let before = sum(self);
        let kept: BTreeSet<PlayerId> = saved.players.iter().map(|(entry, _)| entry.id).collect();
        self.roster.retain(|id| kept.contains(&id));
        for (entry, games) in saved.players {
            let streaks = saved.ledger.of(entry.id).streaks.clone();
            self.roster[entry.id]
                .session
                .restore(entry.as_guest + games, streaks);
        }
        self.ledger = saved.ledger;
        let after = sum(self);
        self.shared.scoreboard.strike_off(Tally {
            won: before.won.saturating_sub(after.won),
            lost: before.lost.saturating_sub(after.lost),
        });
    }

    fn amend(&mut self, id: PlayerId, change: impl FnOnce(&mut PlayerRecord)) {
        self.roster.amend(id, change);
        self.unsaved
            .players
            .insert(id, self.roster[id].entry.clone());
    }
}
