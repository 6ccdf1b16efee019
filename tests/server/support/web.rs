//! HTTP and WebSocket clients.

use std::net::{SocketAddr, TcpStream};

use serde_json::Value;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};
use ureq::http::{Request, Response};
use ureq::{Agent, Body};

use super::{JsonClient, PATIENCE, Server};

pub(crate) struct Socket(pub(crate) WebSocket<TcpStream>);

impl Server {
    pub(crate) fn web_address(&self) -> SocketAddr {
        self.printed_after("web on ").parse().unwrap()
    }

    pub(crate) fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.web_address())
    }

    pub(crate) fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Response<String> {
        self.send(method, path, headers, body)
            .map(|mut body| body.read_to_string().unwrap())
    }

    fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Response<Body> {
        let settings = Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None);
        let agent = settings.timeout_global(Some(PATIENCE)).build().new_agent();
        let mut request = Request::builder().method(method).uri(self.url(path));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        agent.run(request.body(body.as_ref()).unwrap()).unwrap()
    }

    #[track_caller]
    pub(crate) fn get(&self, path: &str) -> String {
        let response = self.request("GET", path, &[], "");
        assert_eq!(response.status(), 200, "{path}");
        response.into_body()
    }

    pub(crate) fn host_key(&self) -> &str {
        self.printed_after("/host#")
    }

    /// A request from the teacher's page.
    pub(crate) fn try_host(
        &self,
        method: &str,
        path: &str,
        body: impl AsRef<[u8]>,
    ) -> Response<String> {
        let key = format!("Bearer {}", self.host_key());
        let headers = [
            ("Authorization", &*key),
            ("Content-Type", "application/json"),
        ];
        self.request(method, &format!("/api/host/{path}"), &headers, body)
    }

    /// One that must succeed. The answer is null if it is not JSON.
    #[track_caller]
    pub(crate) fn host(&self, method: &str, path: &str, body: &str) -> Value {
        let response = self.try_host(method, path, body);
        assert!(response.status().is_success(), "{response:?}");
        response.body().parse().unwrap_or_default()
    }

    /// A file from the teacher's page.
    #[track_caller]
    pub(crate) fn download(&self, path: &str) -> Vec<u8> {
        let key = format!("Bearer {}", self.host_key());
        let mut response = self.send(
            "GET",
            &format!("/api/host/{path}"),
            &[("Authorization", &key)],
            "",
        );
        assert_eq!(response.status(), 200, "{path}");
        response.body_mut().read_to_vec().unwrap()
    }

    /// The value of a metric that has no labels.
    #[track_caller]
    pub(crate) fn metric(&self, name: &str) -> f64 {
        let (metrics, start) = (self.get("/metrics"), format!("laststick_{name} "));
        let value = metrics.lines().find_map(|line| line.strip_prefix(&start));
        value.unwrap().parse().unwrap()
    }

    pub(crate) fn board(&self) -> Value {
        self.get("/api/board").parse().unwrap()
    }

    /// Opens `/ws` as a page from `origin` would. The error says why it could not.
    pub(crate) fn try_socket(&self, origin: &str) -> Result<Socket, String> {
        self.try_socket_at("/ws", origin)
    }

    fn try_socket_at(&self, path: &str, origin: &str) -> Result<Socket, String> {
        let stream = TcpStream::connect(self.web_address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut request = format!("ws://{}{path}", self.web_address())
            .into_client_request()
            .unwrap();
        request
            .headers_mut()
            .insert("Origin", origin.parse().unwrap());
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(error) => Err(error.to_string()),
        }
    }

    /// A WebSocket that has read `hello` and the first prompt.
    pub(crate) fn socket(&self) -> Socket {
        self.socket_at("/ws")
    }

    pub(crate) fn socket_at(&self, path: &str) -> Socket {
        let mut socket = self.try_socket_at(path, &self.url("")).unwrap();
        let greeting = socket.listen();
        assert_eq!(
            (greeting.len(), &greeting[0]["event"]),
            (2, &"hello".into())
        );
        socket
    }
}

impl Socket {
    pub(crate) fn ask(&mut self, line: &str) -> Vec<Value> {
        self.0.send(Message::text(line)).unwrap();
        self.listen()
    }

    /// The events up to a `prompt` or `bye`, and that too.
    pub(crate) fn listen(&mut self) -> Vec<Value> {
        let mut json = JsonClient::default();
        loop {
            if let Message::Text(text) = self.0.read().unwrap()
                && let Some((mut events, prompt)) = json.receive(&text).unwrap()
            {
                events.push(prompt);
                return events;
            }
        }
    }
}
