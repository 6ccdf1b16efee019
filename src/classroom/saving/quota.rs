//! Storage quotas, so that neither one name nor one class can use up the data file for the others.

use rustc_hash::FxHashMap;

use crate::classroom::class::{Changes, ClassId, Deleted, PlayerId};
use crate::classroom::store::{PLAYER_BYTES, Usage, cost_of};

/// One name may store a twentieth of the file, within these bounds. The larger is 50,000 games.
const LEAST_FOR_A_NAME: u64 = 20_000;
const MOST_FOR_A_NAME: u64 = 10_000_000;

/// What one more position, claim or step of a task is charged.
const STEP_BYTES: u64 = 50;

/// Whether one of several who share `capacity` may have more: only while they have less than is still
/// free. So none gets more than half of what the others have left, and some is always left.
pub(super) fn is_within_share(own: u64, everybodys: u64, capacity: u64) -> bool {
    own < capacity.saturating_sub(everybodys)
}

/// The pupils of a class who are on its list, or those who are not. Anybody can take any number of
/// unlisted names, so those share no quota with the listed ones.
type Group = (ClassId, bool);

#[derive(Debug)]
pub(super) struct Quotas {
    capacity: u64,
    by_player: FxHashMap<ClassId, FxHashMap<PlayerId, Usage>>,
    by_group: FxHashMap<Group, u64>,
    total: u64,
}

impl Quotas {
    pub(super) fn new(capacity: u64) -> Self {
        Self {
            capacity,
            by_player: FxHashMap::default(),
            by_group: FxHashMap::default(),
            total: 0,
        }
    }

    /// Replaces a class's figures with those that the data file has.
    pub(super) fn set(&mut self, class: ClassId, usage: Vec<(PlayerId, Usage)>) {
        self.by_player.remove(&class);
        for is_listed in [false, true] {
            self.total -= self.by_group.remove(&(class, is_listed)).unwrap_or(0);
        }
        for (id, Usage { bytes, is_listed }) in usage {
            self.set_listed(id, is_listed);
            self.charge(id, bytes);
        }
    }

    /// Gives back the room of deleted players and classes, and the bytes that lessons have `freed`.
    pub(super) fn release(&mut self, deleted: &[Deleted], freed: &[(PlayerId, u64)]) {
        freed.iter().for_each(|&(id, bytes)| self.refund(id, bytes));
        for gone in deleted {
            match gone {
                Deleted::Players(ids) => ids.iter().for_each(|&id| {
                    self.refund(id, u64::MAX);
                    self.by_player.entry(id.class()).or_default().remove(&id);
                }),
                Deleted::Class(class) => self.set(*class, Vec::new()),
                Deleted::Lesson(..) | Deleted::Games(_) => {}
            }
        }
    }

    fn refund(&mut self, id: PlayerId, bytes: u64) {
        let usage = self.usage(id);
        let bytes = bytes.min(usage.bytes);
        usage.bytes -= bytes;
        let group = (id.class(), usage.is_listed);
        *self.by_group.entry(group).or_default() -= bytes;
        self.total -= bytes;
    }

    pub(super) fn has_room_for_name(&self, class: ClassId) -> bool {
        self.has_room((class, false))
    }

    /// Charges `changes` to their players, and takes out the games and the evidence of those who are
    /// over their quota. Names, attendance and work on tasks are bounded otherwise, and always stay.
    /// Returns the players who have lost anything, and how many games were taken out.
    pub(super) fn admit(&mut self, changes: &mut Changes) -> (Vec<PlayerId>, u64) {
        self.note_players(changes);
        changes
            .tasks
            .work
            .keys()
            .for_each(|&(_, id)| self.charge(id, STEP_BYTES));
        let (mut losers, games) = (Vec::new(), changes.games.len());
        changes.games.retain(|game| {
            let is_kept = cost_of(game).is_none_or(|(id, bytes)| self.try_charge(id, bytes));
            losers.extend(game.sides().map(|(id, _)| id).filter(|_| !is_kept));
            is_kept
        });
        changes.studies.retain(|&(_, id), _| {
            let is_kept = self.try_charge(id, STEP_BYTES);
            losers.extend((!is_kept).then_some(id));
            is_kept
        });
        (losers, (games - changes.games.len()) as u64)
    }

    /// Charges for new names, and follows pupils onto the class list.
    pub(super) fn note_players(&mut self, changes: &Changes) {
        for player in changes.players.values() {
            self.set_listed(player.id, player.is_listed());
            if self.usage(player.id).bytes == 0 {
                self.charge(player.id, PLAYER_BYTES);
            }
        }
    }

    fn try_charge(&mut self, id: PlayerId, bytes: u64) -> bool {
        let usage = *self.usage(id);
        let most = (self.capacity / 20).clamp(LEAST_FOR_A_NAME, MOST_FOR_A_NAME);
        let has_room = usage.bytes < most && self.has_room((id.class(), usage.is_listed));
        if has_room {
            self.charge(id, bytes);
        }
        has_room
    }

    fn has_room(&self, group: Group) -> bool {
        is_within_share(
            self.by_group.get(&group).copied().unwrap_or(0),
            self.total,
            self.capacity,
        )
    }

    fn charge(&mut self, id: PlayerId, bytes: u64) {
        let usage = self.usage(id);
        usage.bytes += bytes;
        let group = (id.class(), usage.is_listed);
        *self.by_group.entry(group).or_default() += bytes;
        self.total += bytes;
    }

    fn set_listed(&mut self, id: PlayerId, is_listed: bool) {
        let usage = self.usage(id);
        let (was_listed, bytes) = (
            std::mem::replace(&mut usage.is_listed, is_listed),
            usage.bytes,
        );
        *self.by_group.entry((id.class(), was_listed)).or_default() -= bytes;
        *self.by_group.entry((id.class(), is_listed)).or_default() += bytes;
    }

    fn usage(&mut self, id: PlayerId) -> &mut Usage {
        self.by_player
            .entry(id.class())
            .or_default()
            .entry(id)
            .or_default()
    }
}

#[test]
fn a_name_and_a_group_each_stop_at_their_own_limit_and_leave_room_for_the_rest() {
    let mut quotas = Quotas::new(1_000_000_000);
    let [class, other_class] = [ClassId(1), ClassId(2)];
    let fill = |quotas: &mut Quotas, id| {
        std::iter::repeat_with(|| quotas.try_charge(id, 1000))
            .take_while(|&fits| fits)
            .count()
    };
    assert_eq!(fill(&mut quotas, class.player(1)), 10_000);
    let all: usize = (2..100)
        .map(|number| fill(&mut quotas, class.player(number)))
        .sum();
    assert_eq!((all, quotas.has_room_for_name(class)), (490_000, false));

    quotas.set_listed(class.player(100), true);
    assert_eq!(
        [class.player(100), other_class.player(1)].map(|id| fill(&mut quotas, id)),
        [10_000; 2]
    );
    quotas.set(class, Vec::new());
    assert_eq!(fill(&mut quotas, class.player(1)), 10_000);
}
