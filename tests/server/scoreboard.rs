//! The shared scoreboard under concurrency.

use std::sync::Barrier;

use crate::support::{START, Server, tally};

#[test]
fn the_scoreboard_is_the_sum_of_200_tallies() {
    const PLAYERS: usize = 200;
    let server = Server::start(&["--threads", "4"]);
    let all_connected = Barrier::new(PLAYERS);
    let play = |seed| {
        let (mut rng, mut player) = (fastrand::Rng::with_seed(seed as u64), server.player());
        let (mut won, mut lost) = (0, 0);
        all_connected.wait();
        for _ in 0..10 {
            let mut reply = player.ask(&rng.u8(1..20).to_string());
            while !reply.ends_with(START) {
                reply = player.ask(&rng.u8(1..=3).to_string());
            }
            won += u64::from(reply.contains("You win!!"));
            lost += u64::from(reply.contains("You lose!"));
        }
        // A game left unfinished counts for nobody.
        player.send("9\n1\nq\n");
        let own = format!("You won {won} games and lost {lost} games.");
        assert!(player.read_to_end().contains(&own));
        (won, lost)
    };
    let sum = std::thread::scope(|scope| {
        let players: Vec<_> = (0..PLAYERS)
            .map(|seed| scope.spawn(move || play(seed)))
            .collect();
        let tallies = players.into_iter().map(|player| player.join().unwrap());
        tallies.fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1))
    });
    assert_eq!(sum.0 + sum.1, 2000);
    assert_eq!(server.player().ask("score"), tally((0, 0), sum, 1) + START);
}
