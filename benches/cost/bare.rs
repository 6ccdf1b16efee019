//! The floor: one read and one write for each request, with no game, parsing, timer or task.

use std::io::{ErrorKind, Read, Write};
use std::net::SocketAddr;

use anyhow::Result;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use socket2::{Domain, Socket, Type};

/// As long as the server's average reply.
const REPLY: &[u8] = b"The computer removes 2 sticks.\r\n| | | | | | | | |\r\nHow many sticks do you wish to remove: ";

const LISTENER: Token = Token(usize::MAX);

/// Serves until it is killed.
pub(crate) fn serve() -> Result<()> {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    socket.set_tcp_nodelay(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into())?;
    socket.listen(65_535)?;
    let mut listener = TcpListener::from_std(socket.into());
    println!("listening on {}", listener.local_addr()?);

    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(1024));
    poll.registry()
        .register(&mut listener, LISTENER, Interest::READABLE)?;
    let (mut streams, mut free): (Vec<Option<TcpStream>>, Vec<usize>) = Default::default();
    let mut request = [0; 64];
    loop {
        poll.poll(&mut events, None)?;
        for event in &events {
            if event.token() == LISTENER {
                while let Ok((mut stream, _)) = listener.accept() {
                    let slot = free.pop().unwrap_or_else(|| {
                        streams.push(None);
                        streams.len() - 1
                    });
                    poll.registry()
                        .register(&mut stream, Token(slot), Interest::READABLE)?;
                    stream.write_all(REPLY)?;
                    streams[slot] = Some(stream);
                }
            } else if let Token(slot) = event.token()
                && let Some(stream) = &mut streams[slot]
            {
                match stream.read(&mut request) {
                    Ok(1..) => stream.write_all(REPLY)?,
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    _ => {
                        streams[slot] = None;
                        free.push(slot);
                    }
                }
            }
        }
    }
}
