//! Tests of the real binary over real sockets. They are one program, so they link once.

mod backups;
mod bad_days;
mod board_page;
mod bot;
mod browser;
mod check;
mod class;
mod class_lists;
mod classes;
mod classes_page;
mod confirmations;
mod conjecture_pages;
mod deleting;
#[cfg(unix)]
mod drain;
mod exports;
mod formats;
mod host;
mod host_page;
mod hosting;
mod json;
mod lesson;
mod load;
#[cfg(unix)]
mod logging;
mod network;
#[cfg(target_os = "linux")]
mod opening;
mod play_page;
mod play_page_classes;
mod play_page_conjectures;
mod play_page_layout;
#[cfg(unix)]
mod proxies;
mod proxy_protocol;
mod reply_sizes;
mod scoreboard;
#[cfg(unix)]
mod several_servers;
#[cfg(unix)]
mod stopping;
mod storage;
mod support;
#[cfg(unix)]
mod terminals;
mod transcripts;
mod typing;
mod web;
mod web_protocols;
