//! How a guest becomes a named player.

use super::people::Application;
use super::play::Play;
use super::step::Step;
use super::{ConnectionId, PlayerId};
use crate::protocol::{ClassCommand, ClassNotice, Farewell, Refusal};
use crate::session::Newcomer;

/// Carries out a guest's command to join or rejoin, and refuses those that need a name.
pub(super) fn admit(
    connection: ConnectionId,
    command: ClassCommand,
    newcomer: Option<Box<Newcomer>>,
    play: &mut Play,
    step: &mut Step<'_>,
) -> Result<(), Refusal> {
    let newcomer = match (&command, newcomer) {
        (ClassCommand::Cancel, _) => return Err(Refusal::NotWaiting),
        (ClassCommand::Decline(_), _) => return Err(Refusal::NotInvited),
        (_, None) => return Err(Refusal::GameInProgress),
        (_, Some(newcomer)) => *newcomer,
    };
    let (id, new_code) = match command {
        ClassCommand::Join(name) => join(&name, false, &newcomer, step)?,
        ClassCommand::Rehearse(name) => join(&name, true, &newcomer, step)?,
        ClassCommand::Rejoin(code) => (step.people.identify(&code)?, None),
        ClassCommand::Resume(code) => match step.people.identify(&code)? {
            id if step.people.is_elsewhere(id, newcomer.device) => return Err(Refusal::Elsewhere),
            id => (id, None),
        },
        _ => return Err(Refusal::NameNeeded),
    };
    if step.lesson.is_list_only() && !step.people.roster().record(id).listed {
        return Err(Refusal::NotOnList);
    }
    if step.people.is_connected(id) {
        play.depart(id, Farewell::Replaced, step);
    }
    step.people
        .connect(id, connection, newcomer.device, new_code);
    step.mark_present(id);
    play.arrive(id, newcomer.session, step.people);
    if step.tournament.is_running() {
        step.people
            .tell(id, ClassNotice::Tournament(step.tournament.record().left));
    }
    if let Some(message) = step.lesson.pause_message() {
        step.people
            .tell(id, ClassNotice::Paused(message.to_owned()));
    }
    Ok(())
}

/// Returns the player and their new code. A device that never got its code can ask again.
fn join(
    typed_name: &str,
    simulated: bool,
    newcomer: &Newcomer,
    step: &mut Step<'_>,
) -> Result<(PlayerId, Option<String>), Refusal> {
    if step.lesson.is_list_only() {
        return Err(Refusal::NotOnList);
    }
    let (id, code) = match step.people.interrupted_join(typed_name, newcomer.device) {
        Some(id) => (id, step.people.replace_code(id)),
        None if step.lesson.is_door_closed() => return Err(Refusal::DoorClosed),
        None => step.people.enrol(Application {
            typed_name,
            simulated,
            as_guest: newcomer.tally,
            lesson: step.lesson.id(),
        })?,
    };
    step.save_player(id);
    Ok((id, Some(code)))
}
