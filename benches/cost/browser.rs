//! The requests that the board and the teacher's page make.

use std::io;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use ureq::Agent;
use ureq::http::Request;

use crate::rounds::PATIENCE;
use crate::target::{HOST_KEY, Target};

/// One page, which keeps its connection open between requests.
pub(crate) struct Browser {
    agent: Agent,
    site: String,
}

#[derive(Deserialize)]
struct Board {
    named: usize,
    players: Vec<serde::de::IgnoredAny>,
    top: Vec<serde::de::IgnoredAny>,
}

impl Browser {
    pub(crate) fn new(target: &Target) -> Result<Self> {
        let config = Agent::config_builder()
            .proxy(None)
            .timeout_global(Some(PATIENCE));
        Ok(Self {
            agent: config.build().into(),
            site: format!("http://{}", target.web.context("it serves no pages")?),
        })
    }

    /// Fetches the board, and checks that its lists are full and that it counts `named` players.
    pub(crate) fn fetch_board(&self, named: usize) -> Result<()> {
        let mut response = self.agent.get(format!("{}/api/board", self.site)).call()?;
        let body = response.body_mut().read_to_string()?;
        let board: Board = serde_json::from_str(&body)?;
        let counts = (board.named, board.players.len(), board.top.len());
        ensure!(counts == (named, 60, 10), "the board was {body}");
        Ok(())
    }

    /// Posts with the owner's key. `path` follows the site's address and a slash.
    pub(crate) fn post(&self, path: &str, body: &str) -> Result<Value> {
        let request = self.agent.post(format!("{}/{path}", self.site));
        let mut response = request
            .header("Authorization", format!("Bearer {HOST_KEY}"))
            .content_type("application/json")
            .send(body)?;
        Ok(response.body_mut().read_to_string()?.parse()?)
    }

    /// Sends any request with the owner's key, discards the body of the answer, and returns its status.
    pub(crate) fn request(&self, method: &str, path: &str, body: &[u8]) -> Result<u16> {
        let request = Request::builder()
            .method(method)
            .uri(format!("{}/{path}", self.site))
            .header("Authorization", format!("Bearer {HOST_KEY}"))
            .header("Content-Type", "application/json");
        match self.agent.run(request.body(body)?) {
            Ok(mut response) => {
                io::copy(&mut response.body_mut().as_reader(), &mut io::sink())?;
                Ok(response.status().as_u16())
            }
            Err(ureq::Error::StatusCode(status)) => Ok(status),
            Err(error) => Err(error.into()),
        }
    }

    /// Downloads with the owner's key. `path` follows `/api/host/`.
    pub(crate) fn download(&self, path: &str) -> Result<Vec<u8>> {
        let request = self.agent.get(format!("{}/api/host/{path}", self.site));
        let mut response = request
            .header("Authorization", format!("Bearer {HOST_KEY}"))
            .call()?;
        Ok(response.body_mut().read_to_vec()?)
    }

    /// `path` follows `/api/host/`.
    pub(crate) fn delete(&self, path: &str) -> Result<()> {
        let request = self.agent.delete(format!("{}/api/host/{path}", self.site));
        let response = request
            .header("Authorization", format!("Bearer {HOST_KEY}"))
            .call()?;
        ensure!(response.status() == 204, "got {}", response.status());
        Ok(())
    }
}
