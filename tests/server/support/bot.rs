//! A client in JSON mode.

use serde_json::Value;

use super::{Client, Server};

pub(crate) struct Bot {
    pub(crate) client: Client,
    /// The last prompt, or the `bye`.
    pub(crate) prompt: Value,
}

/// The events up to a prompt.
#[derive(Debug)]
pub(crate) struct Events(pub(crate) Vec<Value>);

impl Server {
    pub(crate) fn bot(&self) -> Bot {
        let mut client = self.player();
        client.send("json\n");
        assert_eq!(client.read_through("\n"), "\r\n");
        let mut bot = Bot {
            client,
            prompt: Value::Null,
        };
        assert_eq!(bot.listen().event("hello")["protocol"], 1);
        bot
    }
}

impl Bot {
    #[track_caller]
    pub(crate) fn ask(&mut self, line: &str) -> Events {
        self.client.send(format!("{line}\n"));
        self.listen()
    }

    #[track_caller]
    pub(crate) fn listen(&mut self) -> Events {
        let mut events = Vec::new();
        loop {
            let event: Value = self.client.read_through("\n").parse().unwrap();
            if event["event"] == "prompt" || event["event"] == "bye" {
                self.prompt = event;
                return Events(events);
            }
            events.push(event);
        }
    }
}

impl Events {
    #[track_caller]
    fn with(&self, key: &str, value: &str) -> Value {
        let found = self.0.iter().find(|event| event[key] == value);
        found
            .unwrap_or_else(|| panic!("no {value} in {self:?}"))
            .clone()
    }

    #[track_caller]
    pub(crate) fn event(&self, name: &str) -> Value {
        self.with("event", name)
    }

    #[track_caller]
    pub(crate) fn topic(&self, name: &str) -> Value {
        self.with("topic", name)
    }

    #[track_caller]
    pub(crate) fn code(&self) -> Value {
        self.event("error")["code"].clone()
    }
}
