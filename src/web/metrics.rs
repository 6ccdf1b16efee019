//! `/metrics`. The server's own atomics are read at each scrape, so nothing is counted twice.

use std::fmt;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric, text};
use prometheus_client::metrics::TypedMetric;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;
use strum::VariantArray;

use super::Site;
use crate::service::{Service, Transport};

const OPENMETRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) async fn render(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, StatusCode> {
    let (mut registry, mut page) = (Registry::with_prefix("laststick"), String::new());
    registry.register_collector(Box::new(Readings(Arc::clone(&site.service))));
    text::encode(&mut page, &registry).or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    Ok(([(header::CONTENT_TYPE, OPENMETRICS)], page))
}

#[derive(Debug)]
struct Readings(Arc<Service>);

impl Collector for Readings {
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        let (counters, games) = (&self.0.counters, self.0.shared.scoreboard.since_start());
        let traffic = || {
            Transport::VARIANTS
                .iter()
                .map(|&it| (it.into(), counters.traffic(it)))
        };
        let open = traffic().map(|(name, it)| {
            // Read in this order, so that a connection in between cannot make it negative.
            let closed = it.closed.get();
            (
                name,
                ConstGauge::new(it.opened.get().saturating_sub(closed)),
            )
        });
        let opened = traffic().map(|(name, it)| (name, ConstCounter::new(it.opened.get())));
        let refusals = counters
            .refusals
            .iter()
            .map(|(reason, it)| (*reason, ConstCounter::new(it.get())));
        let results = [("won", games.won), ("lost", games.lost)]
            .map(|(name, n)| (name, ConstCounter::new(n)));

        let out = &mut encoder;
        family(out, "online", "Players connected now.", "transport", open)?;
        family(out, "connections", "Players admitted.", "transport", opened)?;
        family(
            out,
            "refusals",
            "Connections and lines refused.",
            "reason",
            refusals,
        )?;
        family(
            out,
            "games",
            "Games finished; a match is one won and one lost.",
            "result",
            results,
        )?;
        for (name, help, counter) in [
            ("moves", "Moves made by people and bots.", &counters.moves),
            (
                "storage_failures",
                "Saves that failed.",
                &counters.storage_failures,
            ),
        ] {
            let metric = ConstCounter::new(counter.get());
            metric.encode(out.encode_descriptor(name, help, None, metric.metric_type())?)?;
        }
        Ok(())
    }
}

fn family<M: EncodeMetric + TypedMetric>(
    encoder: &mut DescriptorEncoder<'_>,
    name: &str,
    help: &str,
    label: &str,
    members: impl IntoIterator<Item = (&'static str, M)>,
) -> fmt::Result {
    let mut family = encoder.encode_descriptor(name, help, None, M::TYPE)?;
    for (value, metric) in members {
        metric.encode(family.encode_family(&[(label, value)])?)?;
    }
    Ok(())
}
