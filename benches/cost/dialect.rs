//! What a client says to a server, and how it checks the replies.

#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
pub(crate) enum Dialect {
    Sticks,
    Ping,
}
