//! Many clients that load the play page as browsers do, all at once, and then take names.

use std::fs;
use std::net::SocketAddr;
use std::sync::Arc;

use futures::future::join_all;
use futures::{SinkExt, StreamExt};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::runtime::Builder;
use tokio::time::timeout;
use tokio_tungstenite::client_async;
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

use super::PATIENCE;

const CONNECTIONS_EACH: usize = 6;

/// Has `count` browsers join through the page at `url`, whose host is reached at `address`. Each
/// keeps its connections open until the last has joined. Any failed request is a panic.
pub(crate) fn join(count: usize, address: SocketAddr, url: &str) {
    let (scheme, rest) = url.split_once("://").unwrap();
    let (host, path) = rest.split_at(rest.find('/').unwrap());
    let page = Arc::new(Page {
        address,
        origin: format!("{scheme}://{host}"),
        host: host.into(),
        path: path.into(),
        files: files(),
    });
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let browsers = (0..count).map(|number| tokio::spawn(browse(Arc::clone(&page), number)));
        let outcomes = timeout(4 * PATIENCE, join_all(browsers)).await.unwrap();
        let joined = outcomes.iter().flatten().count();
        assert_eq!(joined, count);
    });
}

struct Page {
    address: SocketAddr,
    origin: String,
    host: String,
    path: String,
    files: Vec<String>,
}

/// Every file that the play page could ask for.
fn files() -> Vec<String> {
    let web = concat!(env!("CARGO_MANIFEST_DIR"), "/src/classroom/web");
    let in_folder = |folder| {
        let entries = fs::read_dir(format!("{web}/{folder}")).unwrap();
        entries.map(move |it| format!("{folder}/{}", it.unwrap().file_name().display()))
    };
    let files = ["assets/play", "assets/shared"]
        .into_iter()
        .flat_map(in_folder);
    files.filter(|file| !file.ends_with(".html")).collect()
}

/// Returns what it holds open.
async fn browse(page: Arc<Page>, number: usize) -> impl Send {
    let mut connections: [Connection; CONNECTIONS_EACH] = Default::default();
    let head = connections[0].get(&page, "", "").await;
    let cookie = header(&head, "set-cookie").and_then(|it| it.split(';').next());
    let (page, cookie) = (&*page, cookie.unwrap_or_default());
    let mut loading = Vec::new();
    for (first, connection) in connections.iter_mut().enumerate() {
        loading.push(async move {
            for file in page.files.iter().skip(first).step_by(CONNECTIONS_EACH) {
                connection.get(page, file, cookie).await;
            }
        });
    }
    join_all(loading).await;

    let url = format!("ws://{}{}ws", page.host, page.path);
    let mut request = url.into_client_request().unwrap();
    for (name, value) in [("Origin", &*page.origin), ("Cookie", cookie)] {
        request.headers_mut().insert(name, value.parse().unwrap());
    }
    let stream = TcpStream::connect(page.address).await.unwrap();
    let (mut socket, _) = client_async(request, stream).await.unwrap();
    let name = format!("Pupil {number}");
    socket
        .send(Message::text(format!("join {name}")))
        .await
        .unwrap();
    loop {
        let message = socket.next().await.unwrap().unwrap().to_string();
        assert!(!message.contains(r#""event":"error""#), "{message}");
        if message.contains(&name) {
            return (connections, socket);
        }
    }
}

fn header<'a>(head: &'a str, name: &str) -> Option<&'a str> {
    let mut fields = head.lines().filter_map(|line| line.split_once(": "));
    fields.find_map(|(key, value)| key.eq_ignore_ascii_case(name).then_some(value))
}

/// A kept-alive connection, opened when it is needed.
#[derive(Default)]
struct Connection(Option<BufReader<TcpStream>>);

impl Connection {
    /// Returns the head of the answer, which must be 200. As in a browser, a request is sent again
    /// only if a connection that was used before closes with no answer.
    async fn get(&mut self, page: &Page, file: &str, cookie: &str) -> String {
        let Page { host, path, .. } = page;
        let request =
            format!("GET {path}{file} HTTP/1.1\r\nHost: {host}\r\nCookie: {cookie}\r\n\r\n");
        if let Some(stream) = self.0.take()
            && let Some(head) = self.exchange(stream, &request).await
        {
            return head;
        }
        let stream = BufReader::new(TcpStream::connect(page.address).await.unwrap());
        let head = self.exchange(stream, &request).await;
        head.expect("a new connection was closed with no answer")
    }

    async fn exchange(
        &mut self,
        mut stream: BufReader<TcpStream>,
        request: &str,
    ) -> Option<String> {
        stream.write_all(request.as_bytes()).await.ok()?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if !matches!(stream.read_line(&mut head).await, Ok(1..)) {
                assert_eq!(head, "");
                return None;
            }
        }
        assert!(head.starts_with("HTTP/1.1 200"), "{request}{head}");
        let length = header(&head, "content-length").unwrap().parse().unwrap();
        stream.read_exact(&mut vec![0; length]).await.unwrap();
        self.0 = (header(&head, "connection") != Some("close")).then_some(stream);
        Some(head)
    }
}
