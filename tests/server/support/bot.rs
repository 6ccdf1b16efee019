//! A player in JSON mode, on a blocking TCP socket.

use serde_json::Value;

use super::{Client, JsonClient, SWITCH_TO_JSON, Server};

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
        client.send(format!("{SWITCH_TO_JSON}\n"));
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
    /// Takes a name, and returns its code.
    #[track_caller]
    pub(crate) fn join(&mut self, name: &str) -> String {
        let joined = self.ask(&format!("join {name}")).event("joined");
        joined["code"].as_str().unwrap().to_owned()
    }

    /// The best answer to the last prompt, in a game of sticks.
    pub(crate) fn best_line(&self) -> String {
        let surplus = (self.prompt["piles"][0].as_u64().unwrap() - 1) % 4;
        match self.prompt["for"].as_str() {
            Some("first") => if surplus == 0 { "no" } else { "yes" }.to_owned(),
            _ => surplus.max(1).to_string(),
        }
    }

    /// Starts a game of sticks with `line` and plays it as well as can be. Returns the last reply.
    #[track_caller]
    pub(crate) fn play(&mut self, line: &str) -> Events {
        let mut events = self.ask(line);
        loop {
            events = match self.prompt["for"].as_str().unwrap() {
                "start" => return events,
                "wait" => self.listen(),
                _ => self.ask(&self.best_line()),
            };
        }
    }

    #[track_caller]
    pub(crate) fn ask(&mut self, line: &str) -> Events {
        self.client.send(format!("{line}\n"));
        self.listen()
    }

    #[track_caller]
    pub(crate) fn listen(&mut self) -> Events {
        let mut json = JsonClient::default();
        loop {
            let line = self.client.read_through("\n");
            if let Some((events, prompt)) = json.receive(&line).unwrap() {
                self.prompt = prompt;
                return Events(events);
            }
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
