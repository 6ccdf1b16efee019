//! A guest's dealings with the classes, up to the moment when they take a name.

use std::io;
use std::net::IpAddr;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::kept_guests::Slot;
use super::liveness::Liveness;
use super::relay::relay;
use crate::classroom::actor::{ClassHandle, FoundClass, Membership, Stopped};
use crate::classroom::class::{Newcomer, Reply};
use crate::classroom::guesses::Secret;
use crate::classroom::online::{OnlineCount, OnlineGuard};
use crate::classroom::protocol::{
    ClassCommand, ClassEvent, ClassNotice, ClassRefusal, Device, dismissed,
};
use crate::classroom::state::ClassroomState;
use crate::protocol::{Cause, Event, Farewell};
use crate::server::{Connection, Extension};
use crate::session::{GameSettings, Guest};

const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);
const MOST_WRONG_CODES: u8 = 5;

/// Links one connection to the class that its commands are for.
pub(crate) struct ClassLink {
    classroom: Arc<ClassroomState>,
    class: Arc<ClassHandle>,
    /// The client's address, whose budget a wrong code spends.
    address: IpAddr,
    device: Option<Device>,
    /// A guest who has named their device is copied here after each command.
    slot: Option<Slot>,
    wrong_codes: u8,
    /// These count the connection in its class, and on its transport.
    in_class: OnlineGuard,
    _on_transport: OnlineGuard,
}

/// What a guest's command has come to, if it was not refused.
struct Accepted {
    /// What to tell them first.
    notice: Option<ClassNotice>,
    /// This is set if they are now a named player.
    membership: Option<Membership>,
}

impl<T: Liveness> Extension<T> for ClassLink {
    fn settings(&self) -> GameSettings {
        self.class.settings()
    }

    fn keep(&self, guest: Option<&Guest>) {
        if let Some(slot) = &self.slot {
            slot.set(guest);
        }
    }

    /// If the command gives the guest a name, this runs the rest of the connection.
    async fn handle(
        &mut self,
        line: String,
        guest: &mut Guest,
        connection: &mut Connection<T>,
    ) -> io::Result<ControlFlow<Farewell>> {
        let mut reply = Vec::new();
        let outcome = match ClassCommand::parse(&line) {
            Ok(command) => {
                if let ClassCommand::Device(device) = command {
                    self.bring_back(device, guest, &mut reply);
                }
                self.ask_within_limit(command, guest, connection.transport())
                    .await?
            }
            Err(refusal) => Err(refusal),
        };
        match outcome {
            Ok(Accepted {
                notice,
                membership: Some(membership),
            }) => {
                Extension::<T>::keep(self, None);
                return relay(
                    connection,
                    membership,
                    notice,
                    &self.classroom.server.shared,
                )
                .await
                .map(Break);
            }
            Ok(Accepted { notice, .. }) => reply.extend(notice.map(ClassEvent::Notice)),
            Err(refusal) => {
                if is_wrong_code(&refusal) {
                    self.wrong_codes += 1;
                    sleep(WRONG_CODE_DELAY).await;
                }
                reply.push(ClassEvent::refused(refusal, guest.session().game()));
            }
        }
        let flow = if self.wrong_codes < MOST_WRONG_CODES {
            reply.push(Event::Prompt(guest.prompt()).into());
            Continue(())
        } else {
            let score = guest.score(&self.classroom.server.shared);
            reply.extend(
                dismissed::TOO_MANY_TRIES
                    .events(Some(score))
                    .map(ClassEvent::from),
            );
            Break(dismissed::TOO_MANY_TRIES)
        };
        connection.send(Cause::Asked, reply).await?;
        Ok(flow)
    }
}

impl ClassLink {
    /// `transport` is the count of the players who have come in the same way.
    pub(crate) fn new(
        classroom: &Arc<ClassroomState>,
        class: Arc<ClassHandle>,
        transport: &Arc<OnlineCount>,
        address: IpAddr,
    ) -> Self {
        Self {
            classroom: Arc::clone(classroom),
            in_class: class.enter(),
            class,
            address,
            device: None,
            slot: None,
            wrong_codes: 0,
            _on_transport: transport.enter(),
        }
    }

    /// Makes `guest` the one who last played from this device. It works once for a connection, so
    /// that one client cannot push everybody else's guest out.
    fn bring_back(&mut self, device: Device, guest: &mut Guest, out: &mut Vec<ClassEvent>) {
        if self.slot.is_some() {
            return;
        }
        let (slot, earlier) = self.classroom.guests.take_over(device);
        if let Some(earlier) = earlier.filter(|_| guest.is_between_games()) {
            guest.resume(earlier, out);
        }
        slot.set(Some(guest));
        self.slot = Some(slot);
    }

    /// As [`ask`](Self::ask), but a command with a code in it first waits for its turn.
    async fn ask_within_limit(
        &mut self,
        command: ClassCommand,
        guest: &Guest,
        transport: &mut impl Liveness,
    ) -> Result<Result<Accepted, ClassRefusal>, Stopped> {
        let secret = match command {
            ClassCommand::Choose(_) => Secret::ClassCode,
            ClassCommand::Rejoin(_) | ClassCommand::Resume(_) => Secret::RejoinCode,
            _ => return self.ask(command, guest).await,
        };
        let ClassroomState {
            guesses, server, ..
        } = &*self.classroom;
        // A player who is waiting must not miss their tally when the server stops.
        let has_left = || transport.has_hung_up() || server.shutdown.is_draining();
        let Some(turn) = guesses.turn(self.address, secret, has_left).await else {
            return Ok(Err(ClassRefusal::TooManyGuesses));
        };
        let outcome = self.ask(command, guest).await?;
        if !outcome.as_ref().is_err_and(is_wrong_code) {
            turn.refund();
        }
        Ok(outcome)
    }

    async fn ask(
        &mut self,
        command: ClassCommand,
        guest: &Guest,
    ) -> Result<Result<Accepted, ClassRefusal>, Stopped> {
        if let Some(address) = &self.classroom.names_elsewhere
            && command.takes_a_name_or_class()
        {
            return Ok(Err(ClassRefusal::NamesElsewhere {
                address: Arc::clone(&address.0),
            }));
        }
        match &command {
            ClassCommand::Device(device) => {
                self.device = Some(*device);
                Ok(Ok(Accepted {
                    notice: None,
                    membership: None,
                }))
            }
            ClassCommand::Choose(code) => {
                let found = self
                    .classroom
                    .classes
                    .with_code(code)
                    .ok_or(ClassRefusal::NoSuchClass);
                Ok(found.map(|class| Accepted {
                    notice: Some(self.move_to(class)),
                    membership: None,
                }))
            }
            ClassCommand::Rejoin(code) | ClassCommand::Resume(code) => {
                match self.ask_class(&self.class, &command, guest).await? {
                    Err(ClassRefusal::WrongCode | ClassRefusal::NoSuchClass) => {
                        self.rejoin_other_class(code, &command, guest).await
                    }
                    outcome => Ok(outcome),
                }
            }
            _ => self.ask_class(&self.class, &command, guest).await,
        }
    }

    /// A rejoin code alone is enough, so one that this class does not know is looked for in the rest.
    async fn rejoin_other_class(
        &mut self,
        code: &str,
        command: &ClassCommand,
        guest: &Guest,
    ) -> Result<Result<Accepted, ClassRefusal>, Stopped> {
        let Some(class) = self.classroom.classes.with_player(code).await? else {
            return Ok(Err(ClassRefusal::WrongCode));
        };
        let outcome = self.ask_class(&class.handle, command, guest).await?;
        Ok(outcome.map(|accepted| Accepted {
            notice: Some(self.move_to(class)),
            ..accepted
        }))
    }

    async fn ask_class(
        &self,
        class: &ClassHandle,
        command: &ClassCommand,
        guest: &Guest,
    ) -> Result<Result<Accepted, ClassRefusal>, Stopped> {
        let newcomer = Newcomer::of(guest, self.device);
        let (reply, membership) = class.ask_as_guest(command.clone(), newcomer).await?;
        Ok(match reply {
            Reply::GuestRefused(refusal) => Err(refusal),
            Reply::Notice(notice) => Ok(Accepted {
                notice: Some(notice),
                membership: None,
            }),
            _ => Ok(Accepted {
                notice: None,
                membership: Some(membership),
            }),
        })
    }

    fn move_to(&mut self, class: FoundClass) -> ClassNotice {
        self.in_class = class.handle.enter();
        self.class = class.handle;
        ClassNotice::Class {
            title: class.record.title.clone(),
            code: class.record.code.as_str().to_owned(),
        }
    }
}

fn is_wrong_code(refusal: &ClassRefusal) -> bool {
    matches!(refusal, ClassRefusal::WrongCode | ClassRefusal::NoSuchClass)
}
