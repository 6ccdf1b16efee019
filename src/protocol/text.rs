//! Events as the lines of a terminal.

use std::fmt::{Result, Write};

use itertools::Itertools;

use super::hint::Hint;
use super::phrases::{self, COLUMNS};
use super::review::WordedReview;
use super::{Actor, Event, Look, Prompt, Refusal};
use crate::game::{Ending, Move, Piles, Quiz, letter};

/// A pile of up to this many sticks is drawn in full.
const LARGEST_DRAWN: u32 = 1000;

/// This stands for a larger pile, whose drawing would take up to 2 MB.
const TOO_MANY_TO_DRAW: &str = "| | | | | | | | | | ...";

/// Appends `event` to `out`. Every line ends in CR LF, and a prompt has no line end.
pub(super) fn write(event: &Event, out: &mut String) -> Result {
    match event {
        Event::Hello
        | Event::Bye(_)
        | Event::Started {
            announced: false, ..
        } => Ok(()),
        Event::Started { variant, piles, .. } => prose(&phrases::rules(variant, *piles), out),
        Event::Table {
            look,
            piles,
            counted,
        } => {
            table(*look, piles, out)?;
            if *counted && *look == Look::Sticks {
                write!(
                    out,
                    "{} left.\r\n",
                    phrases::counted(piles.total().into(), "stick")
                )?;
            }
            Ok(())
        }
        Event::Moved {
            look,
            by,
            chosen,
            piles,
        } => moved(*look, by, *chosen, piles, out),
        Event::Over {
            look,
            won,
            ending,
            piles,
        } => out.write_str(match (look, ending, piles.total(), won) {
            (Look::Candies, Ending::LastStick, 1, false) => "1 candy left, you lose.\r\n",
            (Look::Candies, Ending::LastStick, 1, true) => "1 candy left, you win.\r\n",
            (Look::Candies, Ending::LastStick, _, false) => "no candies left, you lose.\r\n",
            (Look::Candies, Ending::LastStick, _, true) => "no candies left, you win.\r\n",
            (.., true) => "You win!!\r\n",
            (.., false) => "You lose!\r\n",
        }),
        Event::Hint {
            variant,
            piles,
            step,
            ..
        } => {
            prose(&Hint::of_step(&variant.solver, *piles, *step).message, out)?;
            prose(step.invitation().unwrap_or_default(), out)
        }
        Event::Claim(report) => {
            prose(&report.message, out)?;
            prose(report.invitation().unwrap_or_default(), out)
        }
        Event::Quiz(report) => prose(&report.message, out),
        Event::Review(review) => prose(&WordedReview::new(review).message, out),
        Event::Score { own, all, online } => write!(
            out,
            "You won {} games and lost {} games.\r\n\
             All players: {} won, {} lost, {online} online.\r\n",
            own.won, own.lost, all.won, all.lost,
        ),
        Event::Notice(notice) => prose(&notice.message(), out),
        Event::Refused {
            refusal,
            look: Some(Look::Candies),
        } => refuse_candies(refusal, out),
        Event::Refused { refusal, .. } => write!(out, "{refusal}\r\n"),
        Event::Prompt(prompt) => ask(prompt, out),
    }
}

/// Writes a message, wrapping any line that is too long for a terminal.
pub(crate) fn prose(message: &str, out: &mut String) -> Result {
    for line in message.lines() {
        // Nearly every line fits, and the banner is on the path of every connection.
        if line.len() <= COLUMNS {
            write!(out, "{line}\r\n")?;
        } else {
            textwrap::wrap(line, COLUMNS)
                .iter()
                .try_for_each(|part| write!(out, "{part}\r\n"))?;
        }
    }
    Ok(())
}

fn moved(look: Look, by: &Actor, chosen: Move, left: &Piles, out: &mut String) -> Result {
    let count = chosen.count();
    let who = match by {
        Actor::You if look == Look::Candies => return out.write_str("\r\n"),
        Actor::You => return Ok(()),
        Actor::Computer => "The computer",
        Actor::Person(name) => name,
    };
    match look {
        Look::Sticks => write!(out, "{who} removes {count} sticks.\r\n"),
        Look::Rows => write!(
            out,
            "{who} removes {count} from {}.\r\n",
            letter(chosen.pile())
        ),
        Look::Candies => {
            write!(out, "{} candies left,\r\n", left.total() + count)?;
            match by {
                Actor::Person(_) => write!(out, "{who} takes {count}.\r\n\r\n"),
                _ => write!(out, "I take {count}.\r\n\r\n"),
            }
        }
    }
}

/// The Candies exercise has its own words for a line that is not a legal move.
fn refuse_candies(refusal: &Refusal, out: &mut String) -> Result {
    match refusal {
        Refusal::UnknownCommand { .. } | Refusal::NoSuchPile { .. } | Refusal::NoQuestion => {
            out.write_str("please enter an integer between 1 and 4.\r\n\r\n")
        }
        Refusal::IllegalMove { most, .. } => {
            write!(out, "please enter a number between 1 and {most}.\r\n\r\n")
        }
        _ => write!(out, "{refusal}\r\n"),
    }
}

fn ask(prompt: &Prompt, out: &mut String) -> Result {
    match prompt {
        Prompt::Start => out.write_str("How many sticks do you want to start with (0 to quit): "),
        Prompt::First { .. } => out.write_str("Do you want to go first (yes or no): "),
        Prompt::Quiz { piles, number, .. } => {
            write!(out, "Question {number} of {}. ", Quiz::LENGTH)?;
            if let [size] = piles.sizes() {
                write!(
                    out,
                    "The pile has {size}.\r\nHow many do you take (0 if nothing wins): "
                )
            } else {
                let lettered = piles
                    .sizes()
                    .iter()
                    .enumerate()
                    .map(|(index, size)| format!("{} {size}", letter(index)));
                write!(
                    out,
                    "The piles are {}.\r\nWhich pile and how many (0 if nothing wins): ",
                    lettered.format(", ")
                )
            }
        }
        Prompt::Wait(wait) => out.write_str(wait.text),
        Prompt::Move { look, piles, .. } => match look {
            Look::Sticks => out.write_str("How many sticks do you wish to remove: "),
            Look::Candies => write!(out, "{} candies left, take 1-4: ", piles.total()),
            Look::Rows => out.write_str("Which pile and how many (like A 1): "),
        },
    }
}

fn table(look: Look, piles: &Piles, out: &mut String) -> Result {
    match look {
        Look::Sticks => {
            let size = piles.total();
            draw(size, out);
            if size > LARGEST_DRAWN {
                write!(out, " {size} sticks")?;
            }
            out.write_str("\r\n")
        }
        // Candies are never drawn, since the prompt counts them.
        Look::Candies => Ok(()),
        Look::Rows => {
            let digits = piles.largest().to_string().len();
            for (index, &size) in piles.sizes().iter().enumerate() {
                let gap = if size > 0 { "  " } else { "" };
                write!(out, "{} {size:digits$}{gap}", letter(index))?;
                draw(size, out);
                out.write_str("\r\n")?;
            }
            Ok(())
        }
    }
}

/// Draws sticks with a space between each two. Every move draws a pile, so it copies whole blocks.
fn draw(sticks: u32, out: &mut String) {
    const BLOCK: &str = "| | | | | | | | | | | | | | | | | | | | | | | | | | | | | | | | ";
    if sticks > LARGEST_DRAWN {
        return out.push_str(TOO_MANY_TO_DRAW);
    }
    let width = (2 * sticks as usize).saturating_sub(1);
    for _ in 0..width / BLOCK.len() {
        out.push_str(BLOCK);
    }
    out.push_str(&BLOCK[..width % BLOCK.len()]);
}
