//! A named player's connection. It only carries lines in and deliveries out, because the session
//! lives in the class, where it outlasts the connection.

use std::io;
use std::pin::pin;
use std::time::Duration;

use tokio::time::timeout;

use super::contact_watch::ContactWatch;
use super::liveness::Liveness;
use crate::classroom::actor::Membership;
use crate::classroom::class::{Contact, Delivery};
use crate::classroom::protocol::{ClassEvent, ClassNotice};
use crate::protocol::{Cause, Event, Farewell, Prompt};
use crate::server::{Connection, Received};
use crate::session::Shared;

const STALL_REPORT_INTERVAL: Duration = Duration::from_millis(500);

/// Runs until the class has said goodbye, or until a write fails. `opening` goes before the class's
/// first delivery.
///
/// It reads no line before the last has been answered, so a flood takes one place in the actor's queue.
pub(super) async fn relay<T: Liveness>(
    connection: &mut Connection<T>,
    mut membership: Membership,
    mut opening: Option<ClassNotice>,
    shared: &Shared,
) -> io::Result<Farewell> {
    let mut prompt = Prompt::Start;
    let mut is_answered = false;
    let mut watch = None;
    loop {
        // Checks come before lines, so that a flood of lines cannot keep a clock from running out.
        let wake = tokio::select! {
            biased;
            delivery = membership.receive() => Wake::Delivery(delivery.ok_or(io::ErrorKind::TimedOut)?),
            () = ContactWatch::due(watch.as_ref()), if is_answered => Wake::CheckIsDue,
            received = connection.receive(prompt.is_between_games()), if is_answered => Wake::Client(received),
        };
        match wake {
            Wake::Delivery(Delivery {
                cause, mut events, ..
            }) => {
                let mut farewell = None;
                match events.last() {
                    Some(ClassEvent::Session(Event::Bye(reason))) => farewell = Some(*reason),
                    Some(ClassEvent::Session(Event::Prompt(asked))) => prompt = asked.clone(),
                    _ => {}
                }
                ContactWatch::follow(&mut watch, &events, &prompt, connection.transport());
                if let Some(notice) = opening.take() {
                    events.insert(0, ClassEvent::Notice(notice));
                }
                report_stalls(pin!(connection.send(cause, events)), &membership).await?;
                if let Some(farewell) = farewell {
                    return Ok(farewell);
                }
                is_answered |= cause == Cause::Asked;
            }
            Wake::CheckIsDue => {
                if let Some(contact) = watch
                    .as_mut()
                    .and_then(|it| it.check(connection.transport()))
                {
                    membership.report(contact).await?;
                }
            }
            Wake::Client(Received::Line(line)) => {
                is_answered = false;
                membership.send_line(shared.parse(&line).into()).await?;
            }
            Wake::Client(Received::Telnet(request)) => {
                report_stalls(
                    pin!(connection.answer_telnet(request, || prompt.clone())),
                    &membership,
                )
                .await?
            }
            Wake::Client(Received::End(farewell)) => {
                is_answered = false;
                if let Some(contact) = watch
                    .take()
                    .and_then(|it| it.last_report(connection.transport()))
                {
                    membership.report(contact).await?;
                }
                connection.prepare_goodbye(farewell).await?;
                membership.leave(farewell).await?;
            }
        }
    }
}

/// What the relay has been woken by.
enum Wake {
    Delivery(Delivery),
    CheckIsDue,
    Client(Received),
}

/// Waits for a write, which has its own time limit. Only a client that asks for much and reads none
/// of it makes a write wait. It is there and stalling, so its move clock must go on counting.
async fn report_stalls(
    mut write: impl Future<Output = io::Result<()>> + Unpin,
    membership: &Membership,
) -> io::Result<()> {
    loop {
        match timeout(STALL_REPORT_INTERVAL, &mut write).await {
            Ok(written) => return written,
            Err(_) => {
                membership
                    .report(Contact::Heard {
                        ago: Duration::ZERO,
                    })
                    .await?
            }
        }
    }
}
