//! Matches in the lesson's game between a player's two connections.
//!
//! One task plays both sides, so every move is checked on both against one position, and a
//! request is over only when the opponent has been told of it too.

use fastrand::Rng;

use super::event::{Event, Mover, Prompt, Question, Started, Waiting};
use super::position::Position;
use super::table::Table;
use crate::load::failure::{Failure, quoted};

const WAIT_FOR_OPPONENT: Question = Question::Wait {
    why: Waiting::Opponent,
};

pub(super) struct Matches {
    rng: Rng,
    stage: Stage,
}

/// The number is the side that is to answer.
#[derive(Default)]
enum Stage {
    #[default]
    BetweenGames,
    Invited,
    Choosing(Position, usize),
    Moving(Position, usize),
}

impl Matches {
    pub(super) fn new(rng: Rng) -> Self {
        Self {
            rng,
            stage: Stage::BetweenGames,
        }
    }

    pub(super) async fn request(&mut self, table: &mut Table) -> Result<(), Failure> {
        self.stage = match std::mem::take(&mut self.stage) {
            Stage::BetweenGames => invite(table).await?,
            Stage::Invited => accept(table).await?,
            Stage::Choosing(position, side) if self.rng.bool() => {
                // The other side goes on waiting, so it gets no new prompt.
                table.send(side, "yes".to_owned()).await;
                table
                    .client(side)
                    .expect_prompt(position.move_question())
                    .await?;
                Stage::Moving(position, side)
            }
            Stage::Choosing(position, side) => {
                table.send(side, "no".to_owned()).await;
                hand_over(table, position, side).await?
            }
            Stage::Moving(mut position, side) => {
                let chosen = position.any_move(&mut self.rng);
                table.send(side, position.line(chosen)).await;
                position.play(chosen);
                for (told, by) in [(side, Mover::You), (1 - side, Mover::Opponent)] {
                    table
                        .client(told)
                        .expect(position.moved(by, chosen))
                        .await?;
                }
                match position.result() {
                    Some(won) => {
                        table.read_end(side, won).await?;
                        Stage::BetweenGames
                    }
                    None => hand_over(table, position, side).await?,
                }
            }
        };
        Ok(())
    }
}

/// An invitation, unlike the queue, never pairs the tester with a real pupil.
async fn send_invitation(table: &mut Table, side: usize) {
    let line = format!("match {}", table.client(1 - side).name());
    table.send(side, line).await;
}

async fn invite(table: &mut Table) -> Result<Stage, Failure> {
    send_invitation(table, 0).await;
    let client = table.client(0);
    match client.next().await? {
        // A class holds only so many invitations at once. The next request tries again.
        Event::Error { code, .. } if code == "too_many_invitations" => {
            client.expect_same_prompt(Question::Start).await?;
            Ok(Stage::BetweenGames)
        }
        got => {
            let why = Waiting::Pairing;
            client.compare_prompt(got, Question::Wait { why }).await?;
            Ok(Stage::Invited)
        }
    }
}

async fn accept(table: &mut Table) -> Result<Stage, Failure> {
    send_invitation(table, 1).await;
    let (dealt, position) = table.read_start(1).await?;
    table.note(format!(
        "(dealt {:?} in {})",
        dealt.piles,
        quoted(&dealt.game)
    ));
    let [for_inviter, for_accepter] = [1, 0].map(|opponent| {
        Event::Started(Started {
            opponent: table.client(opponent).name().to_owned(),
            computer: false,
            kind: "match".to_owned(),
            ..dealt.clone()
        })
    });
    table
        .client(1)
        .compare(Event::Started(dealt), &for_accepter)
        .await?;
    table.client(0).expect(for_inviter).await?;

    let got = table.client(0).next().await?;
    let waits = matches!(
        got,
        Event::Prompt(Prompt {
            question: Question::Wait { .. },
            ..
        })
    );
    let chooser = usize::from(waits);
    let question = |side| {
        if side == chooser {
            position.first_question()
        } else {
            WAIT_FOR_OPPONENT
        }
    };
    table.client(0).compare_prompt(got, question(0)).await?;
    table.client(1).expect_prompt(question(1)).await?;
    Ok(Stage::Choosing(position, chooser))
}

/// Reads the prompts that pass the turn from `side` to its opponent.
async fn hand_over(table: &mut Table, position: Position, side: usize) -> Result<Stage, Failure> {
    table.client(side).expect_prompt(WAIT_FOR_OPPONENT).await?;
    table
        .client(1 - side)
        .expect_prompt(position.move_question())
        .await?;
    Ok(Stage::Moving(position, 1 - side))
}
