//! Tests of the real binary over real sockets. They are one program, so they link once.

mod bad_days;
mod bot;
mod browser;
mod class;
mod formats;
mod host;
mod host_page;
mod hosting;
mod json;
mod lesson;
mod load;
#[cfg(unix)]
mod logging;
mod play_page;
mod play_page_layout;
#[cfg(unix)]
mod proxies;
mod reply_sizes;
mod scoreboard;
mod storage;
mod support;
#[cfg(unix)]
mod terminals;
mod transcripts;
mod typing;
mod web;
mod web_protocols;
