//! A guest's games of Sticks as JSON events. The same seed plays the same games as in text.

use super::event::{Event, Mover, Started};
use super::position::{Move, Position};
use super::referee::{Referee, Turn};
use super::table::Table;
use crate::load::failure::Failure;

pub(super) struct Practice {
    referee: Referee,
    position: Option<Position>,
}

impl Practice {
    pub(super) fn new(referee: Referee) -> Self {
        Self {
            referee,
            position: None,
        }
    }

    pub(super) async fn request(&mut self, table: &mut Table) -> Result<(), Failure> {
        let turn = self.referee.choose();
        self.referee.accept(turn);
        table.send(0, turn.typed().to_string()).await;
        let position = match (turn, &mut self.position) {
            (Turn::Illegal { .. }, Some(position)) => {
                let client = table.client(0);
                return match client.next().await? {
                    Event::Error { code, .. } if code == "illegal_move" => {
                        client.expect_same_prompt(position.move_question()).await
                    }
                    other => Err(client.reject(other, "the error illegal_move").await),
                };
            }
            (Turn::Round { count, removed, .. }, Some(position)) => {
                for (by, count) in [(Mover::You, count), (Mover::Opponent, removed)] {
                    if count > 0 {
                        let chosen = Move { pile: 0, count };
                        position.play(chosen);
                        table.client(0).expect(position.moved(by, chosen)).await?;
                    }
                }
                position
            }
            (_, slot) => {
                let (started, position) = table.read_start(0).await?;
                let wanted = Event::Started(Started::sticks(turn.left(), "practice", "classic"));
                table
                    .client(0)
                    .compare(Event::Started(started), &wanted)
                    .await?;
                slot.insert(position)
            }
        };
        match turn.result() {
            Some(won) => table.read_end(0, won).await,
            None => {
                table
                    .client(0)
                    .expect_prompt(position.move_question())
                    .await
            }
        }
    }
}
