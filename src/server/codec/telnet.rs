//! Separates telnet's commands (RFC 854) from the data between them.

const EOF: u8 = 0xec;
const ABORT: u8 = 0xee;
const SUBNEGOTIATION_END: u8 = 0xf0;
const BREAK: u8 = 0xf3;
const INTERRUPT: u8 = 0xf4;
const ARE_YOU_THERE: u8 = 0xf6;
const ERASE_CHARACTER: u8 = 0xf7;
const ERASE_LINE: u8 = 0xf8;
const SUBNEGOTIATION: u8 = 0xfa;
const WILL: u8 = 0xfb;
pub(super) const WONT: u8 = 0xfc;
const DO: u8 = 0xfd;
pub(super) const DONT: u8 = 0xfe;
/// "Interpret as command": the byte before every command.
pub(super) const IAC: u8 = 0xff;

const LONGEST_SUBNEGOTIATION: u16 = 1024;

/// What a byte completed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Token {
    Data(u8),
    /// An `ff` that began no command, and the byte after it.
    StrayIacThen(u8),
    Answer([u8; 3]),
    Interrupt,
    EndOfFile,
    AreYouThere,
    EraseCharacter,
    EraseLine,
    EndlessSubnegotiation,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Telnet {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Subnegotiation {
        length: u16,
        after_iac: bool,
    },
}

impl Telnet {
    pub(super) fn push(&mut self, byte: u8) -> Option<Token> {
        let (next, token) = match (*self, byte) {
            (Self::Data, IAC) => (Self::Command, None),
            (Self::Data, _) => (Self::Data, Some(Token::Data(byte))),
            (Self::Command, WILL..=DONT) => (Self::Option { verb: byte }, None),
            (Self::Command, SUBNEGOTIATION) => (Self::subnegotiation(0, false), None),
            (Self::Command, _) => (Self::Data, command(byte)),
            // Every option is declined: accepting even one takes clients out of line editing.
            (Self::Option { verb: DO }, _) => (Self::Data, Some(Token::Answer([IAC, WONT, byte]))),
            (Self::Option { verb: WILL }, _) => {
                (Self::Data, Some(Token::Answer([IAC, DONT, byte])))
            }
            (Self::Option { .. }, _)
            | (
                Self::Subnegotiation {
                    after_iac: true, ..
                },
                SUBNEGOTIATION_END,
            ) => (Self::Data, None),
            // Any other command ends a subnegotiation too, since its own end may never come.
            (
                Self::Subnegotiation {
                    after_iac: true, ..
                },
                EOF..=DONT,
            ) => {
                *self = Self::Command;
                return self.push(byte);
            }
            (Self::Subnegotiation { length, .. }, _) if length > LONGEST_SUBNEGOTIATION => {
                (Self::Data, Some(Token::EndlessSubnegotiation))
            }
            (Self::Subnegotiation { length, after_iac }, _) => (
                Self::subnegotiation(length + 1, byte == IAC && !after_iac),
                None,
            ),
        };
        *self = next;
        token
    }

    fn subnegotiation(length: u16, after_iac: bool) -> Self {
        Self::Subnegotiation { length, after_iac }
    }
}

fn command(byte: u8) -> Option<Token> {
    match byte {
        IAC => Some(Token::Data(IAC)),
        INTERRUPT | BREAK | ABORT => Some(Token::Interrupt),
        EOF => Some(Token::EndOfFile),
        ARE_YOU_THERE => Some(Token::AreYouThere),
        ERASE_CHARACTER => Some(Token::EraseCharacter),
        ERASE_LINE => Some(Token::EraseLine),
        ..EOF => Some(Token::StrayIacThen(byte)),
        _ => None,
    }
}
