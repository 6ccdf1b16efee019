//! How a guest becomes a named player.

use super::people::Application;
use super::play::Play;
use super::step::StepContext;
use super::{ConnectionId, Newcomer, PlayerId};
use crate::classroom::protocol::{ClassCommand, ClassNotice, ClassRefusal, dismissed};
use crate::protocol::Refusal;

/// Carries out a guest's command to join or rejoin, and refuses those that need a name.
pub(super) fn admit(
    connection: ConnectionId,
    command: ClassCommand,
    newcomer: Option<Box<Newcomer>>,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Result<(), ClassRefusal> {
    let newcomer = match (&command, newcomer) {
        (ClassCommand::Cancel, _) => return Err(ClassRefusal::NotWaiting),
        (ClassCommand::Decline(_), _) => return Err(ClassRefusal::NotInvited),
        (_, None) => return Err(Refusal::GameInProgress.into()),
        (_, Some(newcomer)) => *newcomer,
    };
    let (id, new_code) = match command {
        ClassCommand::Join(name) => join(&name, false, &newcomer, step)?,
        ClassCommand::Rehearse(name) => join(&name, true, &newcomer, step)?,
        ClassCommand::Rejoin(code) => (step.people.identify(&code)?, None),
        ClassCommand::Resume(code) => match step.people.identify(&code)? {
            id if step.people.is_elsewhere(id, newcomer.device) => {
                return Err(ClassRefusal::Elsewhere);
            }
            id => (id, None),
        },
        _ => return Err(ClassRefusal::NameNeeded),
    };
    if step.lesson.is_list_only() && !step.people.roster().record(id).is_listed() {
        return Err(ClassRefusal::NotOnList);
    }
    if step.people.is_connected(id) {
        play.depart(id, dismissed::REPLACED, step);
    }
    step.people
        .connect(id, connection, newcomer.device, new_code);
    step.mark_present(id);
    play.arrive(id, newcomer.session, step.people);
    if step.tournament.is_running() {
        step.people.tell(
            id,
            ClassNotice::Tournament {
                seconds: step.tournament.record().left.into(),
            },
        );
    }
    if step.tasks.all().any(|task| task.can_be_done_by(id)) {
        step.people.tell(id, step.tasks.list_for(id, true));
    }
    if let Some(message) = step.lesson.pause_message() {
        step.people.tell(
            id,
            ClassNotice::Paused {
                teacher_message: message.to_owned(),
            },
        );
    }
    Ok(())
}

/// Returns the player and their new code. A device that never got its code can ask again.
fn join(
    typed_name: &str,
    simulated: bool,
    newcomer: &Newcomer,
    step: &mut StepContext<'_>,
) -> Result<(PlayerId, Option<String>), ClassRefusal> {
    if step.lesson.is_list_only() {
        return Err(ClassRefusal::NotOnList);
    }
    let (id, code) = match step.people.interrupted_join(typed_name, newcomer.device) {
        Some(id) => (id, step.people.replace_code(id)),
        None if step.lesson.is_door_closed() => return Err(ClassRefusal::DoorClosed),
        None => step.people.enrol(Application {
            typed_name,
            simulated,
            as_guest: newcomer.tally,
            lesson: step.lesson.first_for(false),
        })?,
    };
    step.save_player(id);
    Ok((id, Some(code)))
}
