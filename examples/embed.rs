//! Runs a laststick server inside another program, and plays one game against it.
//!
//!     cargo run --example embed --no-default-features

use std::error::Error;

use laststick::{Config, Server};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::oneshot;

/// Port 0 asks the system for a free port. There are no pages, and nothing is saved.
const CONFIG: &str = r#"
    server.listen = "127.0.0.1:0"
    web.listen = "off"
    store.path = "none"
"#;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let server = Server::bind(Config::from_toml(CONFIG)?).await?;
    let address = server.local_addr();

    // The server runs until the future that it is given completes.
    let (stop, stopped) = oneshot::channel::<()>();
    let running = tokio::spawn(server.run(async {
        let _ = stopped.await;
    }));

    // Start with two sticks, take one, and quit.
    let mut player = TcpStream::connect(address).await?;
    player.write_all(b"2\n1\n0\n").await?;
    player.shutdown().await?;
    let mut dialogue = String::new();
    player.read_to_string(&mut dialogue).await?;
    print!("{dialogue}");

    drop(stop);
    Ok(running.await??)
}
