//! Telling series apart by colour, dashes and marker at once, so that grey print works too.

use std::f64::consts::TAU;

use super::svg::{Canvas, Point, Stroke};

pub const BLUE: &str = "#0072b2";
pub const VERMILION: &str = "#d55e00";
pub const SKY: &str = "#56b4e9";

#[derive(Clone, Copy)]
pub struct Pen {
    pub stroke: Stroke,
    marker: Marker,
    hollow: bool,
}

/// A regular polygon.
#[derive(Clone, Copy)]
struct Marker {
    corners: u8,
    radius: f64,
    /// Where the first corner points, in turns from straight up.
    turn: f64,
}

const CIRCLE: Marker = Marker { corners: 12, radius: 3.3, turn: 0.0 };
const SQUARE: Marker = Marker { corners: 4, radius: 4.0, turn: 0.125 };
const TRIANGLE: Marker = Marker { corners: 3, radius: 4.4, turn: 0.0 };
const DIAMOND: Marker = Marker { turn: 0.0, ..SQUARE };

/// Okabe and Ito's colour-blind-safe palette, with a dark red for its yellow, which white swallows.
pub const PENS: [Pen; 8] = [
    Pen::new(BLUE, "none", CIRCLE, false),
    Pen::new(VERMILION, "7 3", SQUARE, false),
    Pen::new("#009e73", "2 2.5", TRIANGLE, false),
    Pen::new("#cc79a7", "8 2.5 2 2.5", DIAMOND, false),
    Pen::new("#e69f00", "12 3", CIRCLE, true),
    Pen::new("#222222", "4 4", SQUARE, true),
    Pen::new(SKY, "7 2 2 2 2 2", TRIANGLE, true),
    Pen::new("#882255", "2 5", DIAMOND, true),
];

impl Pen {
    const fn new(colour: &'static str, dashes: &'static str, marker: Marker, hollow: bool) -> Self {
        Self { stroke: Stroke { colour, width: 1.8, dashes }, marker, hollow }
    }

    pub fn mark(&self, canvas: &mut Canvas, centre: Point) {
        let Marker { corners, radius, turn } = self.marker;
        let corner = |n| polar(centre, radius, turn + f64::from(n) / f64::from(corners));
        let outline: Vec<Point> = (0..=corners).map(corner).collect();
        canvas.area(&outline, if self.hollow { "#ffffff" } else { self.stroke.colour }, 1.0);
        canvas.line(&outline, Stroke { width: 1.3, dashes: "none", ..self.stroke });
    }
}

/// The point at `radius` from `centre`, `turn` of the way round clockwise from the top.
pub fn polar((x, y): Point, radius: f64, turn: f64) -> Point {
    let (sin, cos) = (turn * TAU).sin_cos();
    (x + radius * sin, y - radius * cos)
}

/// The stretches of `items` between missing ones.
pub fn unbroken<T: Copy>(items: &[Option<T>]) -> impl Iterator<Item = Vec<T>> {
    let stretches = items.split(Option::is_none).filter(|stretch| !stretch.is_empty());
    stretches.map(|stretch| stretch.iter().flatten().copied().collect())
}
