//! Events as the lines of a terminal.

use std::fmt::{Result, Write};

use super::{Actor, Event, Look, Notice, Prompt, Refusal};
use crate::game::{Ending, Piles};

const BANNER: &str = "\
Welcome to laststick! Take 1 to 3 sticks a turn.\r
Whoever takes the last stick loses. Type help for more.\r
";

const HELP: &str = "\
Type a number to start with that many sticks, then 1, 2 or 3 to remove some.\r
Whoever takes the last stick loses.\r
  candies   play 21 Candies\r
  score     show your wins and losses, and everybody's\r
  resign    give up this game\r
  quit      leave\r
";

pub(super) fn write(event: &Event, out: &mut String) {
    // Writing to a String cannot fail.
    let _ = word(event, out);
}

fn word(event: &Event, out: &mut String) -> Result {
    match event {
        Event::Table { look, piles } => table(*look, piles, out),
        Event::Moved {
            look,
            by,
            chosen,
            piles,
        } => match (look, by) {
            (Look::Sticks, Actor::You) => Ok(()),
            (Look::Sticks, Actor::Computer) => {
                write!(out, "The computer removes {} sticks.\r\n", chosen.count())
            }
            (Look::Candies, Actor::You) => out.write_str("\r\n"),
            (Look::Candies, Actor::Computer) => {
                let (taken, before) = (chosen.count(), piles.total() + chosen.count());
                write!(out, "{before} candies left,\r\nI take {taken}.\r\n\r\n")
            }
        },
        Event::Over {
            look,
            won,
            ending,
            piles,
        } => out.write_str(match (look, ending, piles.total(), won) {
            (Look::Candies, Ending::LastStick, 1, false) => "1 candy left, you lose.\r\n",
            (.., true) => "You win!!\r\n",
            (.., false) => "You lose!\r\n",
        }),
        Event::Score { own, all, online } => write!(
            out,
            "You won {} games and lost {} games.\r\n\
             All players: {} won, {} lost, {online} online.\r\n",
            own.won, own.lost, all.won, all.lost,
        ),
        Event::Notice(Notice::Banner) => out.write_str(BANNER),
        Event::Notice(Notice::Help) => out.write_str(HELP),
        Event::Notice(Notice::StillHere) => out.write_str("Yes, laststick is here.\r\n"),
        Event::Refused { refusal, look } => match (look, refusal) {
            (Some(Look::Candies), Refusal::UnknownCommand) => {
                out.write_str("please enter an integer between 1 and 4.\r\n\r\n")
            }
            (Some(Look::Candies), Refusal::IllegalMove { .. }) => {
                out.write_str("please enter a number between 1 and 4.\r\n\r\n")
            }
            _ => write!(out, "{refusal}\r\n"),
        },
        Event::Prompt(Prompt::Start) => {
            out.write_str("How many sticks do you want to start with (0 to quit): ")
        }
        Event::Prompt(Prompt::Move { look, piles }) => match look {
            Look::Sticks => out.write_str("How many sticks do you wish to remove: "),
            Look::Candies => write!(out, "{} candies left, take 1-4: ", piles.total()),
        },
        Event::Notice(Notice::Leaving(farewell)) => match farewell.explanation() {
            Some(explanation) => write!(out, "{explanation}\r\n"),
            None => Ok(()),
        },
    }
}

fn table(look: Look, piles: &Piles, out: &mut String) -> Result {
    match look {
        Look::Sticks => {
            draw(piles.total(), out);
            out.write_str("\r\n")
        }
        // Its prompt gives the count.
        Look::Candies => Ok(()),
    }
}

/// Sticks with a space between each two, copied in blocks since every move draws a pile.
fn draw(sticks: u32, out: &mut String) {
    const BLOCK: &str = "| | | | | | | | | | | | | | | | | | | | | | | | | | | | | | | | ";
    let width = (2 * sticks as usize).saturating_sub(1);
    for _ in 0..width / BLOCK.len() {
        out.push_str(BLOCK);
    }
    out.push_str(&BLOCK[..width % BLOCK.len()]);
}
