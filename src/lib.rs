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
//!
//! # Features
//!
//! All are on by default. With none of them, the server plays every game over TCP and keeps its
//! scoreboard in memory.
//!
//! | Feature | Adds |
//! |---|---|
//! | `classroom` | Names, matches, classes, the data file and the web pages |
//! | `cluster` | One scoreboard for several servers, through Valkey or Redis |
//! | `load` | `laststick load`, the load tester |
//! | `check` | `laststick check`, which marks students' programs |

// The plain server has a few functions that only a feature calls. The default build, which has
// every feature, is the one that reports dead code.
#![cfg_attr(
    not(all(feature = "classroom", feature = "cluster")),
    allow(dead_code, unused_imports)
)]

// The plain server. Each module imports only from those listed before it.
pub mod game;

mod scoreboard;

mod protocol;

mod session;

mod features;

mod config;

mod open_files;

mod server;

// The features, none of which imports from another.
#[cfg(feature = "check")]
mod check;
#[cfg(feature = "classroom")]
mod classroom;
#[cfg(feature = "cluster")]
mod cluster;
#[cfg(any(feature = "check", feature = "load"))]
mod html;
#[cfg(feature = "load")]
mod load;
#[cfg(any(feature = "check", feature = "classroom"))]
mod spreadsheet;

mod left_out;
#[cfg(not(feature = "classroom"))]
use left_out::classroom;
#[cfg(not(feature = "cluster"))]
use left_out::cluster;

// Where they are put together.
mod assembly;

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
