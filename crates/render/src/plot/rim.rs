//! The labels around a radar chart.

use super::figure::{LEFT, WIDTH};
use super::pen::polar;
use super::svg::{Anchor, Point};
use super::text::Block;

pub const RADIUS: f64 = 170.0;
const CLEARANCE: f64 = 14.0;
const TALLEST_LABEL: f64 = 90.0;

/// An axis's label, placed relative to the centre.
pub struct Label {
    pub block: Block,
    pub at: Point,
    pub anchor: Anchor,
}

impl Label {
    /// From left to right, and from top to bottom.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        let ((x, y), width, height) = (self.at, self.block.width(), self.block.height());
        let left = match self.anchor {
            Anchor::Start => x,
            Anchor::Middle => x - width / 2.0,
            Anchor::End => x - width,
        };
        [[left, left + width], [y - height / 2.0, y + height / 2.0]]
    }
}

/// Puts a label beyond each spoke's end. Each is set by a function of the width that it may take.
pub fn place(setters: impl ExactSizeIterator<Item = impl Fn(f64) -> Block>) -> Vec<Label> {
    let count = setters.len() as f64;
    let labels = setters.enumerate().map(|(index, set)| {
        let (x, y) = polar((0.0, 0.0), RADIUS + CLEARANCE, index as f64 / count);
        let (anchor, width) = match x {
            1.0.. => (Anchor::Start, WIDTH / 2.0 - LEFT - x),
            ..-1.0 => (Anchor::End, WIDTH / 2.0 - LEFT + x),
            _ => (Anchor::Middle, WIDTH / 2.0),
        };
        let block = set(width);
        // Near the top and bottom, a label must clear the rim by its own half height.
        let lift = block.height() / 2.0 * (y / (RADIUS + CLEARANCE)).powi(3);
        Label { block, at: (x, y + lift), anchor }
    });
    let mut labels: Vec<Label> = labels.collect();
    clear_the_poles(&mut labels);
    labels
}

/// The labels at the very top and bottom move outwards, past neighbours that they would touch.
fn clear_the_poles(labels: &mut [Label]) {
    for pole in 0..labels.len() {
        for neighbour in [pole + 1, pole + labels.len() - 1].map(|index| index % labels.len()) {
            if labels[pole].anchor == Anchor::Middle && touch(&labels[pole], &labels[neighbour]) {
                let apart = (labels[pole].block.height() + labels[neighbour].block.height()) / 2.0;
                let y = labels[neighbour].at.1;
                labels[pole].at.1 = y + (apart + 3.0).copysign(y);
            }
        }
    }
}

fn touch(a: &Label, b: &Label) -> bool {
    a.bounds().iter().zip(b.bounds()).all(|(a, b)| a[0] < b[1] + 1.0 && b[0] < a[1] + 1.0)
}

/// Whether any label touches another, or is too long to sit by its spoke.
pub fn is_crowded(labels: &[Label]) -> bool {
    labels.iter().enumerate().any(|(index, label)| {
        label.block.height() > TALLEST_LABEL || labels[..index].iter().any(|o| touch(label, o))
    })
}
