//! What must hold for any bytes from a client. The seeded tests and the fuzzer both check it.

use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::LineCodec;
use super::telnet::{DONT, IAC, WONT};
use crate::protocol::{Farewell, LONGEST_LINE, Line};
use crate::server::transport::{Received, TelnetRequest};

/// Decodes `bytes` as all that a client sent, and panics if a rule is broken.
pub(crate) fn check_stream(bytes: &[u8]) {
    let inputs = decode([bytes]);
    for size in [1, 7] {
        assert_eq!(decode(bytes.chunks(size)), inputs, "in reads of {size}");
    }
    for input in &inputs {
        match input {
            Received::Line(Line::Text(text)) => {
                assert!(text.len() <= LONGEST_LINE, "{text:?}");
                assert!(
                    !text.contains(|c: char| c.is_control() && c != '\t'),
                    "{text:?}"
                );
            }
            Received::Telnet(TelnetRequest::Negotiation { answer }) => {
                assert!(matches!(answer, [IAC, WONT | DONT, _]), "{answer:?}");
            }
            _ => {}
        }
    }
    let answers = inputs.iter().filter(|input| {
        matches!(
            input,
            Received::Telnet(TelnetRequest::Negotiation { answer: _ })
        )
    });
    assert!(
        answers.count() * 3 <= bytes.len(),
        "more was answered than asked"
    );
}

/// Decodes as a connection would, up to the first ending, but without closing the stream.
pub(super) fn decode<'a>(chunks: impl IntoIterator<Item = &'a [u8]>) -> Vec<Received> {
    let mut codec = LineCodec::default();
    let mut buffer = BytesMut::new();
    let mut inputs = Vec::new();
    for chunk in chunks {
        buffer.extend_from_slice(chunk);
        while let Some(input) = codec.decode(&mut buffer).expect("the codec never fails") {
            inputs.push(input);
            if matches!(inputs.last(), Some(Received::End(end)) if *end != Farewell::Interrupted) {
                return inputs;
            }
        }
        assert!(buffer.is_empty());
        assert!(codec.buffered() <= LONGEST_LINE + 1);
    }
    inputs
}
