//! The codec: bytes in, inputs out.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::properties::{check_stream, decode};
use super::{LineCodec, READ_BUFFER};
use crate::protocol::{Farewell, LONGEST_LINE, Line};
use crate::server::transport::{Received, TelnetRequest};

/// The inputs of `bytes`, which must be the same whole and a byte at a time.
fn inputs(bytes: &[u8]) -> Vec<Received> {
    let whole = decode([bytes]);
    assert_eq!(whole, decode(bytes.chunks(1)));
    whole
}

fn text(line: &str) -> Received {
    Received::Line(Line::Text(line.to_owned()))
}

const NOT_TEXT: Received = Received::Line(Line::NotText);
const NOT_UTF8: Received = Received::Line(Line::NotUtf8);
const END: Received = Received::End(Farewell::EndOfInput);

fn unhex(hex: &str) -> Vec<u8> {
    let byte = |i| u8::from_str_radix(&hex[i..i + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

#[test]
fn every_line_has_the_whole_buffer_to_be_read_into() {
    for typed in ["2\n", "2\r\n", "2\r\0", "7\r\n2\r\n", "7\n2"] {
        let (mut codec, mut buffer) = (LineCodec::default(), BytesMut::with_capacity(READ_BUFFER));
        for _ in 0..100 {
            buffer.extend_from_slice(typed.as_bytes());
            while codec.decode(&mut buffer).unwrap().is_some() {}
            assert_eq!(buffer.capacity(), READ_BUFFER, "after {typed:?}");
        }
    }
}

#[test]
fn captures_from_real_clients() {
    let file: serde_json::Value = include_str!("../../../tests/data/clients.json")
        .parse()
        .unwrap();
    for case in file["cases"].as_array().unwrap() {
        let chunks = case["chunks"].as_array().unwrap().iter();
        let bytes: Vec<u8> = chunks
            .flat_map(|hex| unhex(hex.as_str().unwrap()))
            .collect();
        let (mut reads, mut answers, mut closes) = (Vec::new(), Vec::new(), false);
        for input in inputs(&bytes) {
            match input {
                Received::Line(line) => reads.push(line.text().unwrap_or("<refused>").to_owned()),
                Received::Telnet(TelnetRequest::Negotiation { answer }) => answers.extend(answer),
                Received::End(_) => closes = true,
                Received::Telnet(TelnetRequest::AreYouThere) => unreachable!(),
            }
        }
        // The command parser, not the codec, reads full-width digits.
        let reads: Vec<String> = reads.iter().map(|line| line.replace('７', "7")).collect();
        assert_eq!(serde_json::json!(reads), case["reads"], "{case}");
        assert_eq!(
            answers,
            unhex(case["answers"].as_str().unwrap_or("")),
            "{case}"
        );
        assert_eq!(closes, case["closes"] == true, "{case}");
    }
}

#[test]
fn editing_and_noise_leave_the_line_that_was_meant() {
    for bytes in [
        "é\x087\n".as_bytes(),
        "😀\x7f\x7f\x7f7\n".as_bytes(),
        "\u{3000}\t7\u{a0}\r\0\n".as_bytes(),
        b"\xe9\x087\n",
        b"8\xff\xf77\n",
        b"89\xff\xf87\n",
        b"7\x04\n",
        b"\x1bOA\x1b[1;5C\x1b[3~7\n",
        b"\x1b\x087\n",
        b"\xff\xf1\xff\xf9\xff\xf5\xff\xed\xff\xfe\x01\xff\xfc\x037\n",
        b"\xff\xfa\x18\xff\xff\xf0\n\xff\xf07\n",
        b"7\r\xff\xf1\n",
    ] {
        assert_eq!(inputs(bytes), [text("7")], "{bytes:?}");
    }
}

#[test]
fn a_keypad_in_application_mode_types_its_keys() {
    assert_eq!(inputs(b"1\x1bOr\r\n"), [text("12")]);
    assert_eq!(
        inputs(b"\x1bOp\x1bOy\x1bOM\x1bOq\x1bOM\n"),
        [text("09"), text("1")]
    );
    assert_eq!(inputs(b"\x1bOm\x1bOq\x1bOn\x1bOu\n"), [text("-1.5")]);
    assert_eq!(inputs(b"\x1bOP\x1b[M\x1bO2r7\n"), [text("7")]);
}

#[test]
fn a_bad_line_costs_only_that_line() {
    for (bad, refused) in [
        (&b"\xff\xff"[..], NOT_UTF8),
        (b"\xff7", NOT_UTF8),
        (b"\xc3", NOT_UTF8),
        (b"join Zo\xeb", NOT_UTF8),
        (b"7\0", NOT_TEXT),
        (b"\x07", NOT_TEXT),
        (b"\x1b", NOT_TEXT),
        (b"\x1bO", NOT_TEXT),
        (b"\x1b[1", NOT_TEXT),
        (b"\x1bx", NOT_TEXT),
    ] {
        let bytes = [bad, b"\n7\n"].concat();
        assert_eq!(inputs(&bytes), [refused, text("7")], "{bad:?}");
    }
}

#[test]
fn long_lines_are_refused_once_and_endless_ones_close() {
    let ones = |count| "1".repeat(count);
    let longest = ones(LONGEST_LINE);
    assert_eq!(
        inputs(format!("{longest}\r\n").as_bytes()),
        [text(&longest)]
    );
    for count in [LONGEST_LINE + 1, 65_535] {
        let bytes = format!("{}\x08\n7\n", ones(count - usize::from(count > 300)));
        assert_eq!(
            inputs(bytes.as_bytes()),
            [Received::Line(Line::TooLong), text("7")]
        );
    }
    assert_eq!(
        inputs(format!("{}\x157\n", ones(999)).as_bytes()),
        [text("7")]
    );
    assert_eq!(
        inputs(ones(65_536).as_bytes()),
        [Received::End(Farewell::Flood)]
    );
}

#[test]
fn a_subnegotiation_may_hold_one_kibibyte() {
    let of = |length| [&b"\xff\xfa"[..], &vec![b'x'; length], b"\xff\xf07\n"].concat();
    assert_eq!(inputs(&of(1024)), [text("7")]);
    assert_eq!(inputs(&of(1025)), [Received::End(Farewell::Flood)]);
}

#[test]
fn a_command_ends_a_subnegotiation_that_has_no_end() {
    for command in [&b"\xff\xfb\x1f"[..], b"\xff\xf1", b"\xff\xfa\x18\xff\xf0"] {
        let alone = [command, b"7\n"].concat();
        let after = inputs(&[b"\xff\xfa\x18xterm", &alone[..]].concat());
        assert_eq!(after, inputs(&alone));
        assert_eq!(after.last(), Some(&text("7")));
    }
}

#[test]
fn an_unfinished_last_line_is_played() {
    assert_eq!(inputs(b"7\n2\xff\xec"), [text("7"), text("2"), END]);
    let mut codec = LineCodec::default();
    let mut buffer = BytesMut::from(&b"2"[..]);
    assert_eq!(codec.decode_eof(&mut buffer).unwrap(), Some(text("2")));
    assert_eq!(codec.decode_eof(&mut buffer).unwrap(), None);
}

#[test]
fn other_protocols_are_recognised_before_any_line() {
    let long_post = format!("POST /{} HTTP/1.1\r\n\r\n7\n", "a".repeat(999));
    for bytes in [
        &b"GET / HTTP/1.1\r\n"[..],
        long_post.as_bytes(),
        b"GET http://example.org/ HTTP/1.0\n",
        b"CONNECT example.org:443 HTTP/1.1\r\n",
        b"PRI * HTTP/2.0\r\n",
        b"SSH-2.0-OpenSSH_9.2\r\n",
        b"\x16\x03\x01\x02\x00",
        b"\xff\xfe7\x00\r\x00\n\x00",
    ] {
        assert_eq!(
            inputs(bytes),
            [Received::End(Farewell::WrongProtocol)],
            "{bytes:?}"
        );
    }
    assert_eq!(inputs(b"GET ME OUT\n"), [text("GET ME OUT")]);
    assert_eq!(inputs(b"7\nSSH-\n"), [text("7"), text("SSH-")]);
}

/// Random bytes, weighted towards those that mean something.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let special = prop::sample::select(&b"\xff\xff\r\n\0\x1b[OMr\x08\x7f\x157"[..]);
    prop::collection::vec(
        prop_oneof![3 => special, 1 => 0xec_u8.., 3 => any::<u8>()],
        0..700,
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn any_split_of_any_bytes_decodes_the_same(bytes in noise(), seed in any::<u64>()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let chunks = bytes.chunk_by(|_, _| rng.u8(..8) > 0);
        prop_assert_eq!(decode(chunks), inputs(&bytes));
        check_stream(&bytes);
    }
}
