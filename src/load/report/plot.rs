//! Draws one plot as inline SVG. The page's style sheet gives it its colours.

use std::fmt::{self, Display, Formatter};

use crate::html::escaped;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 230.0;
const LEFT: f64 = 72.0;
const RIGHT: f64 = WIDTH - 40.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = HEIGHT - 28.0;

/// A line with more points than this has no dots, except on a point that stands alone.
const MOST_DOTS: usize = 130;

/// Maps values to a share of an axis, and words them.
pub(super) struct Axis {
    least: f64,
    most: f64,
    is_logarithmic: bool,
    label: fn(f64) -> String,
}

impl Axis {
    /// From zero to exactly `most`.
    pub(super) fn up_to(most: f64, label: fn(f64) -> String) -> Self {
        let most = if most > 0.0 { most } else { 1.0 };
        Self {
            least: 0.0,
            most,
            is_logarithmic: false,
            label,
        }
    }

    /// From zero to a round number above every value.
    pub(super) fn linear(values: impl Iterator<Item = f64>, label: fn(f64) -> String) -> Self {
        let mut axis = Self::up_to(values.fold(0.0, f64::max) * 1.02, label);
        axis.most = (axis.most / axis.tick_step()).ceil() * axis.tick_step();
        axis
    }

    /// Between the powers of ten around the values, which are milliseconds.
    pub(super) fn logarithmic(values: impl Iterator<Item = f64>, label: fn(f64) -> String) -> Self {
        let powers = Vec::from_iter(values.map(|value| value.clamp(1e-3, 1e7).log10()));
        let least = powers
            .iter()
            .copied()
            .reduce(f64::min)
            .unwrap_or(0.0)
            .floor();
        let most = powers.into_iter().fold(least + 1.0, f64::max).ceil();
        Self {
            least,
            most,
            is_logarithmic: true,
            label,
        }
    }

    fn share(&self, value: f64) -> f64 {
        let value = if self.is_logarithmic {
            value.max(1e-3).log10()
        } else {
            value
        };
        ((value - self.least) / (self.most - self.least)).clamp(0.0, 1.0)
    }

    /// One, two or five times a power of ten, such that the axis has at most six steps.
    fn tick_step(&self) -> f64 {
        let power = 10_f64.powf((self.most / 6.0).log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
        steps
            .find(|step| self.most / step <= 6.0)
            .unwrap_or(10.0 * power)
    }

    fn ticks(&self) -> Vec<f64> {
        if self.is_logarithmic {
            return (self.least as i32..=self.most as i32)
                .map(|power| 10_f64.powi(power))
                .collect();
        }
        let ticks = (0..=7).map(|index| f64::from(index) * self.tick_step());
        ticks.filter(|tick| *tick <= self.most * 1.0001).collect()
    }
}

/// Whatever is added later is drawn on top. A `class` is one of the style sheet's.
pub(super) struct Plot {
    title: &'static str,
    x: Axis,
    y: Axis,
    marks: String,
    legend: Vec<(&'static str, &'static str)>,
}

impl Plot {
    pub(super) fn new(title: &'static str, x: Axis, y: Axis) -> Self {
        Self {
            title,
            x,
            y,
            marks: String::new(),
            legend: Vec::new(),
        }
    }

    fn across(&self, value: f64) -> f64 {
        LEFT + self.x.share(value) * (RIGHT - LEFT)
    }

    fn down(&self, value: f64) -> f64 {
        BOTTOM - self.y.share(value) * (BOTTOM - TOP)
    }

    fn name(&mut self, class: &'static str, name: &'static str) {
        if !self.legend.contains(&(class, name)) {
            self.legend.push((class, name));
        }
    }

    /// A point without a value leaves a gap.
    pub(super) fn line(
        &mut self,
        class: &'static str,
        name: &'static str,
        points: &[(f64, Option<f64>)],
    ) {
        for run in points
            .split(|(_, value)| value.is_none())
            .filter(|run| !run.is_empty())
        {
            self.name(class, name);
            let run = Vec::from_iter(run.iter().filter_map(|&(x, y)| Some((x, y?))));
            let corners = run
                .iter()
                .map(|&(x, y)| format!("{:.1},{:.1} ", self.across(x), self.down(y)));
            let corners = String::from_iter(corners);
            self.marks += &format!(r#"<polyline class="{class}" points="{corners}"/>"#);
            if points.len() <= MOST_DOTS || run.len() == 1 {
                run.into_iter()
                    .for_each(|(x, y)| self.dot(class, name, x, y, 2.5));
            }
        }
    }

    pub(super) fn dot(
        &mut self,
        class: &'static str,
        name: &'static str,
        x: f64,
        y: f64,
        radius: f64,
    ) {
        self.name(class, name);
        let tip = format!("{name}: {} at {}", (self.y.label)(y), (self.x.label)(x));
        self.marks += &format!(
            r#"<circle class="{class}" cx="{:.1}" cy="{:.1}" r="{radius}"><title>{}</title></circle>"#,
            self.across(x),
            self.down(y),
            escaped(&tip)
        );
    }

    /// A dashed line across the plot.
    pub(super) fn level(&mut self, name: &'static str, value: f64) {
        self.name("level", name);
        let y = self.down(value);
        self.marks += &format!(r#"<path class="level" d="M{LEFT} {y:.1}H{RIGHT}"/>"#);
    }

    /// A rectangle from the bottom up to `height`, or to the top. It is never too thin to see.
    pub(super) fn bar(
        &mut self,
        class: &'static str,
        name: &'static str,
        span: [f64; 2],
        height: Option<f64>,
        tip: &str,
    ) {
        self.name(class, name);
        let left = self.across(span[0]);
        let width = (self.across(span[1]) - left).max(2.0);
        let top = height.map_or(TOP, |height| self.down(height).min(BOTTOM - 2.0));
        self.marks += &format!(
            r#"<rect class="{class}" x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{:.1}"><title>{}</title></rect>"#,
            BOTTOM - top,
            escaped(tip)
        );
    }
}

impl Display for Plot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let title = self.title;
        write!(f, "<figure><figcaption><h2>{title}</h2>")?;
        for (class, name) in &self.legend {
            write!(f, r#"<span><i class="{class}"></i>{name}</span>"#)?;
        }
        write!(
            f,
            r#"</figcaption><div class="wide"><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{title}">"#
        )?;
        for tick in self.y.ticks() {
            let (x, y, label) = (LEFT - 8.0, self.down(tick), (self.y.label)(tick));
            write!(f, r#"<path class="grid" d="M{LEFT} {y:.1}H{RIGHT}"/>"#)?;
            write!(
                f,
                r#"<text x="{x}" y="{y:.1}" dy="4" text-anchor="end">{label}</text>"#
            )?;
        }
        for tick in self.x.ticks() {
            let (x, label) = (self.across(tick), (self.x.label)(tick));
            write!(f, r#"<path class="grid" d="M{x:.1} {BOTTOM}v5"/>"#)?;
            write!(
                f,
                r#"<text x="{x:.1}" y="{BOTTOM}" dy="20" text-anchor="middle">{label}</text>"#
            )?;
        }
        writeln!(f, "{}</svg></div></figure>", self.marks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_round_ticks_that_cover_its_values() {
        let label = |_| String::new();
        let linear = Axis::linear([120.0, 730.0].into_iter(), label);
        assert_eq!(linear.ticks(), [0.0, 200.0, 400.0, 600.0, 800.0]);
        let logarithmic = Axis::logarithmic([2.0, 340.0].into_iter(), label);
        assert_eq!(logarithmic.ticks(), [1.0, 10.0, 100.0, 1000.0]);
        assert_eq!(Axis::linear([].into_iter(), label).share(0.0), 0.0);
    }
}
