//! Tests of the real binary over real sockets. They are one program, so they link once.

// The helpers are shared by every feature's tests, so a smaller build uses only some of them.
#![cfg_attr(
    not(all(feature = "classroom", feature = "load")),
    allow(dead_code, unused_imports)
)]

#[cfg(feature = "classroom")]
mod backups;
mod bad_days;
#[cfg(feature = "classroom")]
mod board_page;
#[cfg(feature = "classroom")]
mod bot;
#[cfg(feature = "classroom")]
mod browser;
#[cfg(all(unix, feature = "classroom"))]
mod budgets;
#[cfg(feature = "check")]
mod check;
#[cfg(all(target_os = "linux", feature = "check"))]
mod check_classes;
#[cfg(feature = "classroom")]
mod class;
#[cfg(feature = "classroom")]
mod class_lists;
#[cfg(feature = "classroom")]
mod classes;
#[cfg(feature = "classroom")]
mod classes_page;
#[cfg(feature = "classroom")]
mod confirmations;
#[cfg(feature = "classroom")]
mod conjecture_pages;
#[cfg(feature = "classroom")]
mod deleting;
#[cfg(all(unix, feature = "classroom"))]
mod deployments;
#[cfg(unix)]
mod drain;
#[cfg(feature = "classroom")]
mod exports;
#[cfg(feature = "classroom")]
mod formats;
#[cfg(all(unix, feature = "classroom"))]
mod full_disk;
#[cfg(feature = "classroom")]
mod gradebook;
#[cfg(feature = "classroom")]
mod guessing;
#[cfg(feature = "classroom")]
mod host;
#[cfg(feature = "classroom")]
mod host_page;
mod hosting;
#[cfg(feature = "classroom")]
mod http_limits;
mod json;
#[cfg(not(any(
    feature = "classroom",
    feature = "cluster",
    feature = "load",
    feature = "check"
)))]
mod left_out;
#[cfg(feature = "classroom")]
mod lesson;
#[cfg(all(feature = "load", feature = "classroom"))]
mod load;
#[cfg(unix)]
mod logging;
#[cfg(feature = "classroom")]
mod network;
#[cfg(all(target_os = "linux", feature = "classroom"))]
mod opening;
#[cfg(all(unix, feature = "check", feature = "classroom", feature = "load"))]
mod output_files;
#[cfg(feature = "classroom")]
mod owner_key;
#[cfg(feature = "classroom")]
mod play_page;
#[cfg(feature = "classroom")]
mod play_page_classes;
#[cfg(feature = "classroom")]
mod play_page_conjectures;
#[cfg(feature = "classroom")]
mod play_page_layout;
#[cfg(feature = "classroom")]
mod play_page_tasks;
#[cfg(all(unix, feature = "classroom"))]
mod proxies;
mod proxy_protocol;
mod reply_sizes;
mod scoreboard;
#[cfg(all(unix, feature = "cluster", feature = "load", feature = "classroom"))]
mod several_servers;
#[cfg(all(unix, feature = "classroom"))]
mod stopping;
#[cfg(feature = "classroom")]
mod storage;
mod support;
#[cfg(feature = "classroom")]
mod tasks_page;
#[cfg(unix)]
mod terminals;
mod transcripts;
mod typing;
#[cfg(feature = "classroom")]
mod web;
#[cfg(feature = "classroom")]
mod web_protocols;
