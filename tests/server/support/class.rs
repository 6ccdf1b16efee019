//! A class after the first, as its own teacher and pupils reach it.

use serde_json::{Value, json};
use ureq::http::Response;

use super::{Bot, Server};

pub(crate) struct Class<'a> {
    pub(crate) server: &'a Server,
    pub(crate) code: String,
    pub(crate) key: String,
}

impl Server {
    pub(crate) fn make_class(&self, title: &str) -> Class<'_> {
        Class::from_report(
            self,
            &self.host("POST", "classes", &json!({"title": title}).to_string()),
        )
    }
}

impl<'a> Class<'a> {
    pub(crate) fn from_report(server: &'a Server, report: &Value) -> Self {
        let [code, key] = ["code", "key"].map(|field| report[field].as_str().unwrap().to_owned());
        Self { server, code, key }
    }

    /// A guest who has chosen this class.
    pub(crate) fn bot(&self) -> Bot {
        let mut bot = self.server.bot();
        bot.ask(&format!("class {}", self.code)).topic("class");
        bot
    }

    /// A request with the class's own key.
    pub(crate) fn try_host(&self, method: &str, path: &str, body: &str) -> Response<String> {
        let key = format!("Bearer {}", self.key);
        let headers = [
            ("Authorization", &*key),
            ("Content-Type", "application/json"),
        ];
        self.server.request(
            method,
            &format!("/c/{}/api/host/{path}", self.code),
            &headers,
            body,
        )
    }

    /// One that must succeed. The answer is null if it is not JSON.
    #[track_caller]
    pub(crate) fn host(&self, method: &str, path: &str, body: &str) -> Value {
        let response = self.try_host(method, path, body);
        assert!(response.status().is_success(), "{response:?}");
        response.body().parse().unwrap_or_default()
    }
}
