//! Many connections that all send the same lines, driven by one thread.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use anyhow::{Result, ensure};

use crate::rounds::PATIENCE;
use crate::target::Target;

pub(crate) struct Flood(Vec<BufReader<TcpStream>>);

impl Flood {
    /// Guests in JSON mode.
    pub(crate) fn connect(target: &Target, connections: usize) -> Result<Self> {
        let connect = |_| {
            let stream = TcpStream::connect(target.address)?;
            stream.set_nodelay(true)?;
            stream.set_read_timeout(Some(PATIENCE))?;
            anyhow::Ok(BufReader::new(stream))
        };
        let mut flood = Self((0..connections).map(connect).collect::<Result<_>>()?);
        flood.send(|_| "json\n".into())?;
        Ok(flood)
    }

    /// Sends each connection the lines for its index, and then reads all the replies. A refusal is an error.
    pub(crate) fn send(&mut self, lines: impl Fn(usize) -> String) -> Result<()> {
        for (index, connection) in self.0.iter_mut().enumerate() {
            connection.get_mut().write_all(lines(index).as_bytes())?;
        }
        for (index, connection) in self.0.iter_mut().enumerate() {
            lines(index)
                .lines()
                .try_for_each(|_| read_reply(connection))?;
        }
        Ok(())
    }
}

/// This parses nothing, so that the client leaves its core to the player who is being timed.
fn read_reply(connection: &mut impl BufRead) -> Result<()> {
    let mut line = String::new();
    while !line.starts_with(r#"{"event":"prompt""#) {
        line.clear();
        ensure!(connection.read_line(&mut line)? > 0, "the server hung up");
        ensure!(!line.starts_with(r#"{"event":"error""#), "refused: {line}");
    }
    Ok(())
}
