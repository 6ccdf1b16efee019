//! A multi-player Nim server for classrooms.
//!
//! Most people want the `laststick` binary. The library has two uses: the rules and the exact
//! solver in [`game`], and a [`Server`] to run inside another program.
//!
//! ```
//! use laststick::{Config, Server};
//!
//! # #[tokio::main]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let config = Config::from_toml(
//!     r#"
//!     server.listen = "127.0.0.1:0"
//!     web.listen = "off"
//!     store.path = "none"
//!     "#,
//! )?;
//! let server = Server::bind(config).await?;
//! println!("nc localhost {}", server.local_addr().port());
//!
//! let shutdown = async { /* wait for a signal here */ };
//! server.run(shutdown).await?;
//! # Ok(())
//! # }
//! ```

// Each module imports only from those listed before it.
pub mod game;

mod scoreboard;

mod protocol;

mod cluster;
mod session;

mod classroom;

mod config;

mod assembly;
mod open_files;

mod server;

mod load;

mod check;

mod cli;

/// The checks that the targets in `.fuzz/` run. Only `cargo fuzz` builds this module.
#[cfg(fuzzing)]
pub mod fuzzing {
    /// Panics if the line codec mishandles these bytes from a client.
    pub fn check_stream(bytes: &[u8]) {
        crate::server::codec::properties::check_stream(bytes);
    }

    /// Panics if the command parser mishandles this line.
    pub fn check_line(bytes: &[u8]) {
        crate::protocol::properties::check_line(bytes);
    }

    /// Panics if a class mishandles these names, one on each line.
    pub fn check_names(text: &str) {
        crate::classroom::class::check_names(text);
    }
}

pub use assembly::{Server, ServerError};
pub use cli::main;
pub use config::{Config, ConfigError};
