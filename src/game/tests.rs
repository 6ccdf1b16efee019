//! The solver and the opponents against a search that knows no theory.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;

/// A plain minimax search. Without `counts`, any number may be taken.
struct Search {
    counts: Option<Vec<u32>>,
    last_stick: LastStick,
    known: HashMap<Vec<u32>, bool>,
}

impl Search {
    fn random(rng: &mut Rng) -> Self {
        let counts = (1..=9).filter(|&n| n == 1 || rng.bool()).collect();
        Self {
            counts: (rng.u8(..5) > 0).then_some(counts),
            last_stick: rng.choice([LastStick::Wins, LastStick::Loses]).unwrap(),
            known: HashMap::new(),
        }
    }

    fn solver(&self) -> Solver {
        let listed = |counts| Take::from_counts(counts).unwrap();
        let take = self.counts.clone().map_or_else(Take::any, listed);
        Solver::new(Rules::new(take, self.last_stick), 100).unwrap()
    }

    fn winning_moves(&mut self, piles: &[u32]) -> Vec<Move> {
        let mut moves = Vec::new();
        for (pile, &size) in piles.iter().enumerate() {
            for count in 1..=size {
                let mut next = piles.to_vec();
                next[pile] -= count;
                let allowed = self.counts.as_ref().is_none_or(|c| c.contains(&count));
                if allowed && !self.is_won(next) {
                    moves.push(Move::new(pile, count));
                }
            }
        }
        moves
    }

    fn is_won(&mut self, mut piles: Vec<u32>) -> bool {
        piles.retain(|&size| size > 0);
        piles.sort_unstable();
        if piles.is_empty() {
            return self.last_stick == LastStick::Loses;
        }
        if let Some(&won) = self.known.get(&piles) {
            return won;
        }
        let won = !self.winning_moves(&piles).is_empty();
        self.known.insert(piles, won);
        won
    }
}

/// Fewer piles get larger ones, so that the search stays quick.
fn random_piles(rng: &mut Rng) -> Vec<u32> {
    let count = rng.usize(1..=8);
    let largest = [60, 20, 12, 6, 5, 4, 3, 3][count - 1];
    (0..count).map(|_| rng.u32(0..=largest)).collect()
}

fn sticks() -> Solver {
    let take = Take::from_counts(1..=3).unwrap();
    Solver::new(Rules::new(take, LastStick::Loses), 100).unwrap()
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..80 {
        let mut search = Search::random(&mut rng);
        let solver = search.solver();
        for _ in 0..100 {
            let piles = random_piles(&mut rng);
            let position = solver.position(&piles).unwrap();
            let context = format!("{piles:?} under {:?}", solver.rules());
            assert_eq!(position.is_won(), search.is_won(piles.clone()), "{context}");
            let expected = search.winning_moves(&piles);
            assert_eq!(position.winning_moves(), expected, "{context}");
            let can_lose = position.legal_moves().count() > expected.len();
            assert_eq!(position.has_losing_move(), can_lose, "{context}");
        }
        let largest = rng.u32(0..=60);
        let lost = (0..=largest).filter(|&size| !search.is_won(vec![size]));
        assert!(solver.lost_sizes(largest).eq(lost), "{:?}", solver.rules());
    }
}

#[test]
fn the_last_steps_are_the_end_of_the_game_as_it_was_played() {
    let mut rng = Rng::with_seed(7);
    let catalog = Catalog::new([], 100).unwrap();
    let nim = catalog.find("nim").unwrap();
    for first in [Side::Player, Side::Rival] {
        let piles = Piles::new(&[30, 40, 50], 100).unwrap();
        let mut game = Game::new(nim.clone(), piles, Some(first));
        let mut played = Vec::new();
        while game.winner().is_none() {
            let chosen = Level::Easy.choose(game.position(), &mut rng);
            played.push((game.to_move(), game.piles(), chosen));
            game.play(chosen).unwrap();
            for count in [0, 1, 2, 5, usize::MAX] {
                let steps: Vec<_> = game
                    .last_steps(count)
                    .map(|step| (step.side, step.before.to_piles(), step.chosen))
                    .collect();
                assert_eq!(steps, played[played.len().saturating_sub(count)..]);
            }
        }
    }
}

/// Plays the game out with legal moves only, and says whether `first` won.
fn first_wins(mut position: Position<'_>, first: Level, second: Level, rng: &mut Rng) -> bool {
    let mut first_to_move = true;
    while !position.is_over() {
        let level = if first_to_move { first } else { second };
        position = position.play(level.choose(position, rng)).unwrap();
        first_to_move = !first_to_move;
    }
    first_to_move == (position.rules().last_stick() == LastStick::Loses)
}

#[test]
fn perfect_never_loses_a_won_position() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let solver = Search::random(&mut rng).solver();
        for rival in [Level::Easy, Level::Perfect] {
            let piles: Vec<u32> = (0..rng.u8(1..=8)).map(|_| rng.u32(1..=30)).collect();
            let start = solver.position(&piles).unwrap();
            let won = if start.is_won() {
                first_wins(start, Level::Perfect, rival, &mut rng)
            } else {
                !first_wins(start, rival, Level::Perfect, &mut rng)
            };
            assert!(won, "{piles:?} under {:?}", solver.rules());
        }
    }
}

#[test]
fn perfect_varies_small_moves_when_lost() {
    let solver = sticks();
    let mut rng = Rng::with_seed(3);
    let lost = solver.position(&[21]).unwrap();
    let mut counts: Vec<u32> = (0..50)
        .map(|_| Level::Perfect.choose(lost, &mut rng).count())
        .collect();
    counts.sort_unstable();
    counts.dedup();
    assert_eq!(counts, [1, 2]);
}

#[test]
fn easy_loses_to_aimless_play_about_half_the_time() {
    let solver = sticks();
    let mut rng = Rng::with_seed(4);
    let start = solver.position(&[21]).unwrap();
    let wins = (0..400).filter(|_| first_wins(start, Level::Easy, Level::Easy, &mut rng));
    assert!((160..=240).contains(&wins.count()));
}

#[test]
fn classic_follows_the_exercise() {
    let solver = sticks();
    let mut rng = Rng::with_seed(5);
    let removals: Vec<u32> = (1..=12)
        .map(|n| Level::Classic.choose(solver.position(&[n]).unwrap(), &mut rng))
        .map(Move::count)
        .collect();
    assert_eq!(removals, [1, 1, 2, 3, 1, 1, 2, 3, 1, 2, 3, 1]);
}

#[test]
fn bad_piles_and_moves_name_their_fault() {
    let solver = sticks();
    assert_eq!(solver.position(&[]).unwrap_err(), PilesError::WrongNumber);
    let too_large = PilesError::TooLarge { limit: 100 };
    assert_eq!(solver.position(&[101]).unwrap_err(), too_large);

    let position = solver.position(&[2, 0, 9]).unwrap();
    let fault = |pile, count| position.play(Move::new(pile, count)).unwrap_err();
    assert_eq!(fault(usize::MAX, 1), IllegalMove::NoSuchPile);
    assert_eq!(fault(1, 1), IllegalMove::EmptyPile);
    for (pile, count) in [(0, 0), (0, 3), (2, 4)] {
        assert_eq!(fault(pile, count), IllegalMove::WrongCount);
    }
}

#[test]
fn deals_vary_need_going_second_half_the_time_and_defeat_luck() {
    let mut rng = Rng::with_seed(6);
    for variant in Catalog::new([], 10).unwrap().games() {
        let deals: Vec<Piles> = (0..400).map(|_| variant.deal(&mut rng)).collect();
        let starts = || {
            deals
                .iter()
                .map(|piles| variant.solver.position(piles.sizes()).unwrap())
        };
        let won = starts().filter(Position::is_won).count();
        assert!((160..=240).contains(&won), "{}: {won}", variant.name);

        let different: std::collections::HashSet<_> = deals.iter().map(Piles::sizes).collect();
        assert!(different.len() >= 20, "{}", variant.name);
        let lucky =
            starts().filter(|&start| first_wins(start, Level::Easy, Level::Perfect, &mut rng));
        assert!(lucky.count() <= 8, "{}", variant.name);
    }
}

#[test]
fn mastery_takes_three_in_a_row_in_one_game_and_stays() {
    let mut streaks = Streaks::default();
    let catalog = Catalog::new([], 100).unwrap();
    let named = |name| catalog.find(name).unwrap();
    for (game, won) in [
        ("nim", true),
        ("nim", true),
        ("nim", false),
        ("nim", true),
        ("gaps", true),
        ("nim", true),
    ] {
        assert!(!streaks.count(named(game), won).mastered);
    }
    assert_eq!(
        streaks.count(named("nim"), true),
        Streak {
            wins: 3,
            mastered: true
        }
    );
    assert_eq!(
        streaks.count(named("nim"), false),
        Streak {
            wins: 0,
            mastered: true
        }
    );
}

#[test]
fn new_rules_start_a_new_streak() {
    let own = |most| {
        OwnRules::new(1..=most, LastStick::Wins)
            .unwrap()
            .game(OwnRules::PLAYERS)
    };
    let mut streaks = Streaks::default();
    assert!(
        (0..3)
            .map(|_| streaks.count(&own(2), true))
            .last()
            .unwrap()
            .mastered
    );
    assert_eq!(streaks.of(&own(5)), Streak::default());
    assert_eq!(
        streaks.count(&own(5), true),
        Streak {
            wins: 1,
            mastered: false
        }
    );
    assert_eq!(streaks.iter().count(), 1);
}
