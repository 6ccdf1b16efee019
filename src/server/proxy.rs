//! The PROXY protocol: a header in which a balancer says whose connection it is passing on.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use futures::StreamExt;
use proxy_header::{ParseConfig, ProxyHeader};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::{Decoder, FramedRead};
use tracing::debug;

use super::codec::READ_BUFFER;
use super::state::ServerState;
use super::tcp::TcpTransport;
use super::transport::{LINGER, Transport};
use crate::protocol::Farewell;

/// The specification asks for at least 3 s, to cover a TCP retransmission. A person waits for the
/// greeting, and so runs into this.
const HEADER_TIME: Duration = Duration::from_secs(5);

/// Version 2 allows 64 KiB of extensions, of which balancers use a few hundred bytes.
const LONGEST_HEADER: usize = 4096;

const REFUSAL: &[u8] = b"This port takes only a balancer's connections, with a PROXY header.\r\n";
/// The code under which such a refusal is counted.
pub(crate) const NO_PROXY_HEADER: &str = "no_proxy_header";

/// Reads the header, or refuses the connection. The client's address is `None` if the balancer
/// speaks for itself, as in a health check.
pub(super) async fn accept(
    stream: TcpStream,
    server: &ServerState,
) -> Option<(TcpTransport, Option<SocketAddr>)> {
    if server.admission.is_short_of_descriptors() {
        server.metrics.count_refusal(Farewell::ServerFull.code());
        return None;
    }
    let mut stream = FramedRead::with_capacity(stream, HeaderCodec, READ_BUFFER);
    let header = read_header(&mut stream).await;
    let mut transport = TcpTransport::after(stream);
    match header {
        Ok(client) => Some((transport, client)),
        Err(error) => {
            debug!(%error, "no PROXY header");
            server.metrics.count_refusal(NO_PROXY_HEADER);
            let refusing = async {
                let _ = transport.send(REFUSAL).await;
                transport.close().await;
            };
            let _ = timeout(LINGER, refusing).await;
            None
        }
    }
}

async fn read_header(
    stream: &mut FramedRead<TcpStream, HeaderCodec>,
) -> io::Result<Option<SocketAddr>> {
    let header = timeout(HEADER_TIME, stream.next()).await?;
    header.unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()))
}

struct HeaderCodec;

impl Decoder for HeaderCodec {
    type Item = Option<SocketAddr>;
    type Error = io::Error;

    fn decode(&mut self, source: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        let config = ParseConfig {
            include_tlvs: false,
            ..ParseConfig::default()
        };
        match ProxyHeader::parse(source, config) {
            Ok((header, length)) => {
                let client = header.proxied_address().map(|addresses| addresses.source);
                source.advance(length);
                Ok(Some(client))
            }
            Err(proxy_header::Error::BufferTooShort) if source.len() < LONGEST_HEADER => Ok(None),
            Err(error) => Err(io::Error::new(io::ErrorKind::InvalidData, error)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const V1: &[u8] = b"PROXY TCP6 2001:db8::7 ::1 4000 2323\r\n";
    const V2: &[u8] =
        b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x07\x7f\0\0\x01\x0f\xa0\x09\x13";

    #[test]
    fn a_header_may_arrive_a_byte_at_a_time() {
        for (header, client) in [(V1, "[2001:db8::7]:4000"), (V2, "192.0.2.7:4000")] {
            for length in 0..header.len() {
                let part = HeaderCodec.decode(&mut header[..length].into());
                assert_eq!(part.unwrap(), None);
            }
            let mut bytes = BytesMut::from(&[header, b"7\n"].concat()[..]);
            let whole = HeaderCodec.decode(&mut bytes).unwrap();
            assert_eq!(whole, Some(client.parse().ok()));
            assert_eq!(&bytes[..], b"7\n");
        }
    }

    #[test]
    fn a_header_that_never_ends_is_refused() {
        let endless = [&V2[..14], &[0xff; LONGEST_HEADER]].concat();
        assert!(HeaderCodec.decode(&mut endless[..].into()).is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_header_takes_bytes_only_if_it_is_accepted(
            header in prop::sample::select(vec![V1, V2]),
            changes in prop::collection::vec((0..28_usize, any::<u8>()), 1..4),
            tail in prop::collection::vec(any::<u8>(), 0..300),
        ) {
            let mut bytes = BytesMut::from(&[header, &tail].concat()[..]);
            for (at, byte) in changes {
                bytes[at] = byte;
            }
            let before = bytes.len();
            let is_accepted = matches!(HeaderCodec.decode(&mut bytes), Ok(Some(_)));
            prop_assert_eq!(is_accepted, bytes.len() < before);
        }
    }
}
