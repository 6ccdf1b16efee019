//! What the benchmark can ask of a client process.

/// One piece of work for all of a client's connections. Each ends by itself.
#[derive(Clone, Copy, strum::Display, strum::EnumString)]
pub(crate) enum Order {
    /// Each takes a new name.
    Join,
    /// Each takes one of the names in a generated data file.
    Rejoin,
    /// Each switches to JSON.
    Json,
    /// Each plays for one burst, with one request in flight.
    Moves,
    /// Each plays to the end of one game.
    OneGame,
    /// Some ask `who` for one burst.
    Who,
    /// Some ask `top` for one burst.
    Top,
    /// New connections come, play one move and go.
    Churn,
}
