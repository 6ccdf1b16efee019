//! Recognises other protocols by their first bytes, so that none of them runs as commands.

const HTTP_METHODS: [&[u8]; 9] = [
    b"GET ",
    b"HEAD ",
    b"POST ",
    b"PUT ",
    b"PATCH ",
    b"DELETE ",
    b"OPTIONS ",
    b"TRACE ",
    b"PRI ",
];

/// The first bytes of a stream.
#[derive(Debug, Default)]
pub(super) struct Opening {
    bytes: [u8; 13],
    len: u8,
}

impl Opening {
    /// Whether this byte shows the stream to be SSH, TLS, UTF-16 or HTTP.
    pub(super) fn shows_other_protocol(&mut self, byte: u8) -> bool {
        let Some(slot) = self.bytes.get_mut(usize::from(self.len)) else {
            return false;
        };
        *slot = byte;
        self.len += 1;
        match &self.bytes[..usize::from(self.len)] {
            b"SSH-" | [0x16, 0x03] | [0xff, 0xfe, _, 0x00] => true,
            // The target is checked too, so that "GET ME OUT" is only a typing mistake.
            opening => HTTP_METHODS
                .iter()
                .filter_map(|method| opening.strip_prefix(*method))
                .any(|target| matches!(target, b"/" | b"*" | b"http:")),
        }
    }
}

/// Catches the rarer HTTP methods, by how their first line ends.
pub(super) fn is_request_line(line: &[u8]) -> bool {
    line.ends_with(b" HTTP/1.1") || line.ends_with(b" HTTP/1.0")
}
