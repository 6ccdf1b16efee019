//! Claims and quizzes against a brute-force search, over random rules.

use fastrand::Rng;
use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Whether each pile up to 200 is won for the player to move, from the rules alone.
fn brute_force(counts: &[u32], last_stick_wins: bool) -> Vec<bool> {
    let mut won = vec![!last_stick_wins];
    for pile in 1..=LARGEST_STUDIED {
        won.push(
            counts
                .iter()
                .any(|&count| count <= pile && !won[(pile - count) as usize]),
        );
    }
    won
}

prop_compose! {
    fn made_up_game()(more in btree_set(2..=20_u32, 0..6), wins: bool) -> (OwnRules, Vec<bool>) {
        let counts = [1].into_iter().chain(more).collect_vec();
        let last_stick = if wins { LastStick::Wins } else { LastStick::Loses };
        (OwnRules::new(counts.clone(), last_stick).unwrap(), brute_force(&counts, wins))
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_list_fails_at_the_smallest_pile_that_it_gets_wrong((rules, won) in made_up_game(), up_to in 1..=200_i32, slips in btree_set(1..=200_i32, 0..3)) {
        let named = (1..=up_to).filter(|pile| won[*pile as usize] == slips.contains(pile)).collect_vec();
        prop_assume!(!named.is_empty());
        let tested = Claim::new(named.iter().map(|&offset| Term { step: 0, offset })).test(&rules.game("own"));
        let largest = *named.last().unwrap();
        let wrong = slips.first().filter(|&&pile| pile <= largest);
        prop_assert_eq!(tested.up_to, largest as u32);
        prop_assert_eq!(tested.counterexample, wrong.map(|&pile| Counterexample { pile: pile as u32, is_won: won[pile as usize] }));
    }

    #[test]
    fn a_formula_is_tested_on_every_pile_to_200((rules, won) in made_up_game(), terms in vec((1..9_i32, -3..9_i32), 1..3)) {
        let named = terms.iter().flat_map(|&(step, offset)| (0..=203).map(move |n| step * n + offset)).collect_vec();
        let wrong = (1..=200).find(|pile| named.contains(pile) == won[*pile as usize]);
        let tested = Claim::new(terms.into_iter().map(|(step, offset)| Term { step, offset })).test(&rules.game("own"));
        prop_assert_eq!(tested.counterexample.map(|it| it.pile as i32), wrong);
        prop_assert_eq!((tested.up_to, tested.is_the_rule), (200, wrong.is_none()));
    }

    #[test]
    fn a_quiz_is_eight_large_positions_some_lost_and_rightly_marked((rules, won) in made_up_game(), seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let mut quiz = Quiz::deal(rules.game("own"), |_| false, &mut rng);
        let mut expected = Vec::new();
        while let Some((_, position)) = quiz.question() {
            let pile = position.piles()[0] as usize;
            let given = rng.choice(position.legal_moves().map(Some).chain([None]).collect_vec()).unwrap();
            expected.push((pile, given.map_or(!won[pile], |chosen| !won[pile - chosen.count() as usize])));
            quiz.answer(given);
        }
        prop_assert!(quiz.marked().map(|answer| answer.is_right).eq(expected.iter().map(|&(_, is_right)| is_right)));
        prop_assert_eq!(expected.iter().map(|&(pile, _)| pile).filter(|&pile| pile > 40).unique().count(), 8);
        prop_assert!((2..=3).contains(&expected.iter().filter(|&&(pile, _)| !won[pile]).count()));
    }
}
