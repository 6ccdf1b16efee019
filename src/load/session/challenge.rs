//! A named player's challenges in Sticks, against an opponent that must never miss a win.

use fastrand::Rng;

use super::event::{Event, Mover, Started};
use super::position::{Move, Position};
use super::table::Table;
use crate::load::failure::Failure;

/// The player chooses who starts at random and then plays perfectly, so it wins half of its games.
pub(super) struct Challenges {
    rng: Rng,
    stage: Stage,
}

#[derive(Default)]
enum Stage {
    #[default]
    BetweenGames,
    Choosing(Position),
    Moving(Position),
}

impl Challenges {
    pub(super) fn new(rng: Rng) -> Self {
        Self {
            rng,
            stage: Stage::BetweenGames,
        }
    }

    pub(super) async fn request(&mut self, table: &mut Table) -> Result<(), Failure> {
        let (mut position, computer_moves) = match std::mem::take(&mut self.stage) {
            Stage::BetweenGames => {
                self.stage = Stage::Choosing(start(table).await?);
                return Ok(());
            }
            Stage::Choosing(position) => {
                let goes_first = self.rng.bool();
                table
                    .send(0, if goes_first { "yes" } else { "no" }.to_owned())
                    .await;
                (position, !goes_first)
            }
            Stage::Moving(mut position) => {
                let chosen =
                    winning_move(&position).unwrap_or_else(|| position.any_move(&mut self.rng));
                table.send(0, position.line(chosen)).await;
                position.play(chosen);
                table
                    .client(0)
                    .expect(position.moved(Mover::You, chosen))
                    .await?;
                if let Some(won) = position.result() {
                    return table.read_end(0, won).await;
                }
                (position, true)
            }
        };
        if computer_moves {
            read_computers_move(table, &mut position).await?;
            if let Some(computer_won) = position.result() {
                return table.read_end(0, !computer_won).await;
            }
        }
        table
            .client(0)
            .expect_prompt(position.move_question())
            .await?;
        self.stage = Stage::Moving(position);
        Ok(())
    }
}

async fn start(table: &mut Table) -> Result<Position, Failure> {
    table.send(0, "challenge sticks".to_owned()).await;
    let (started, position) = table.read_start(0).await?;
    table.note(format!("(dealt {})", position.total()));
    let wanted = Event::Started(Started::sticks(position.total(), "challenge", "perfect"));
    let client = table.client(0);
    client.compare(Event::Started(started), &wanted).await?;
    client.expect_prompt(position.first_question()).await?;
    Ok(position)
}

/// In a lost position, any legal move is right.
async fn read_computers_move(table: &mut Table, position: &mut Position) -> Result<(), Failure> {
    let got = table.client(0).next().await?;
    let count = match got {
        Event::Moved { count, .. } => count.clamp(1, position.total().clamp(1, 3)),
        _ => 1,
    };
    let chosen = winning_move(position).unwrap_or(Move { pile: 0, count });
    position.play(chosen);
    let wanted = position.moved(Mover::Opponent, chosen);
    table.client(0).compare(got, &wanted).await?;
    table.note(format!("(it took {count})"));
    Ok(())
}

/// The move that leaves one more than a multiple of four, if there is one.
fn winning_move(position: &Position) -> Option<Move> {
    let count = (position.total() + 3) % 4;
    (count > 0).then_some(Move { pile: 0, count })
}
