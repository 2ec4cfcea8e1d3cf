//! The SVG elements that figures are made of. Only presentation attributes are used, as every
//! converter to PDF understands them.

use quickdash_model::text::printable;

use super::text::Block;
use crate::export::escape_markup;

/// Across and down.
pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub struct Stroke {
    pub colour: &'static str,
    pub width: f64,
    pub dashes: &'static str,
}

pub const GRID: Stroke = Stroke { colour: "#dddddd", width: 1.0, dashes: "none" };
pub const RULE: Stroke = Stroke { colour: "#777777", ..GRID };
pub const INK: Stroke = Stroke { colour: "#1a1a1a", width: 1.4, ..GRID };

/// Which part of a text lies on its point.
#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Elements in the order that they are painted.
#[derive(Default)]
pub struct Canvas(pub String);

impl Canvas {
    pub fn line(&mut self, points: &[Point], Stroke { colour, width, dashes }: Stroke) {
        self.0 += &format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" \
             stroke-dasharray=\"{dashes}\"/>\n",
            coordinates(points)
        );
    }

    pub fn area(&mut self, points: &[Point], colour: &str, opacity: f64) {
        self.0 += &format!(
            "<polygon points=\"{}\" fill=\"{colour}\" fill-opacity=\"{opacity}\"/>\n",
            coordinates(points)
        );
    }

    /// A horizontal bar between two positions, centred on `y`.
    pub fn bar(&mut self, [from, to]: [f64; 2], y: f64, colour: &str) {
        let (top, bottom) = (y - 7.5, y + 7.5);
        self.area(&[(from, top), (to, top), (to, bottom), (from, bottom)], colour, 1.0);
    }

    /// An upright or level error bar, with caps.
    pub fn whisker(&mut self, from: Point, to: Point, stroke: Stroke) {
        let (dx, dy) = if from.1 == to.1 { (0.0, 4.0) } else { (4.0, 0.0) };
        self.line(&[from, to], stroke);
        for (x, y) in [from, to] {
            self.line(&[(x - dx, y - dy), (x + dx, y + dy)], stroke);
        }
    }

    /// Draws `block` with its vertical middle at `y`.
    pub fn text(&mut self, (x, y): Point, anchor: Anchor, block: &Block) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let mut top = y - block.height() / 2.0;
        for (font, line) in &block.lines {
            let weight = if font.bold { " font-weight=\"bold\"" } else { "" };
            self.0 += &format!(
                "<text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\" font-size=\"{}\"{weight} \
                 fill=\"{}\">{}</text>\n",
                top + font.size,
                font.size,
                font.colour,
                escape(line)
            );
            top += font.line_height();
        }
    }

    /// Draws `block` centred on a point, reading upwards.
    pub fn upright_text(&mut self, (x, y): Point, block: &Block) {
        self.0 += &format!("<g transform=\"rotate(-90 {x:.1} {y:.1})\">\n");
        self.text((x, y), Anchor::Middle, block);
        self.0 += "</g>\n";
    }
}

fn coordinates(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

/// `text` as the content of an element. XML has no way to write U+FFFE and U+FFFF.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    escape_markup(&printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"), &mut escaped);
    escaped
}
