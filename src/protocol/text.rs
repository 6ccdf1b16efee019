//! Events as the lines of a terminal.

use std::fmt::{Result, Write};

use super::phrases::{self, COLUMNS};
use super::{Actor, Event, Look, Prompt, Refusal, Waiting, class_notice, teaching};
use crate::game::{Ending, Move, Piles, letter};

pub(super) fn write(event: &Event, out: &mut String) -> Result {
    match event {
        Event::Hello
        | Event::Bye(_)
        | Event::Started {
            announced: false, ..
        } => Ok(()),
        Event::Started { variant, piles, .. } => prose(&phrases::rules(variant, *piles), out),
        Event::Table { look, piles } => table(*look, piles, out),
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
        Event::Hint { variant, piles } => prose(&teaching::hint(&variant.solver, *piles), out),
        Event::Review { record, side } => prose(&teaching::review(record, *side), out),
        Event::Score { own, all, online } => write!(
            out,
            "You won {} games and lost {} games.\r\n\
             All players: {} won, {} lost, {online} online.\r\n",
            own.won, own.lost, all.won, all.lost,
        ),
        Event::Joined { name, alias, code } => prose(
            &class_notice::welcome(name, alias.as_deref(), code.as_deref()),
            out,
        ),
        Event::ClassNotice(news) => prose(&news.message(), out),
        Event::Notice(notice) => prose(&notice.message(), out),
        Event::Refused {
            refusal,
            look: Some(Look::Candies),
        } => refuse_candies(refusal, out),
        Event::Refused { refusal, .. } => write!(out, "{refusal}\r\n"),
        Event::Prompt(prompt) => ask(prompt, out),
    }
}

fn prose(message: &str, out: &mut String) -> Result {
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
        Prompt::Wait(Waiting::Pairing) => out.write_str("Waiting for a match (cancel to stop): "),
        Prompt::Wait(Waiting::Paused) => out.write_str("Paused by the teacher: "),
        Prompt::Wait(Waiting::Opponent) => out.write_str("Waiting for your opponent: "),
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
            draw(piles.total(), out);
            out.write_str("\r\n")
        }
        // Its prompt gives the count.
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

/// Sticks with a space between each two, copied in blocks since every move draws a pile.
fn draw(sticks: u32, out: &mut String) {
    const BLOCK: &str = "| | | | | | | | | | | | | | | | | | | | | | | | | | | | | | | | ";
    let width = (2 * sticks as usize).saturating_sub(1);
    for _ in 0..width / BLOCK.len() {
        out.push_str(BLOCK);
    }
    out.push_str(&BLOCK[..width % BLOCK.len()]);
}
