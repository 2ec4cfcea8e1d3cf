//! Bars and sparklines, in block characters.

/// The characters on each side of a bar's axis.
const BAR_REACH: usize = 6;
const LONGEST_SPARKLINE: usize = 30;
const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The title of a column of [`signed_bar`]s, with `left` and `right` at the axis.
pub(crate) fn bar_title(left: &str, right: &str) -> String {
    format!("{:>BAR_REACH$}│ {right}", format!("{left} "))
}

/// A bar to the left or right of an axis, on which `largest` reaches the end.
pub(crate) fn signed_bar(value: f64, largest: f64) -> String {
    let halves =
        ((value.abs() / largest * 2.0 * BAR_REACH as f64).round() as usize).min(2 * BAR_REACH);
    let (body, tip) = ("█".repeat(halves / 2), halves % 2);
    let (left, right) = match value < 0.0 {
        true => ("▐".repeat(tip) + &body, String::new()),
        false => (String::new(), body + &"▌".repeat(tip)),
    };
    format!("{left:>BAR_REACH$}│{right:<BAR_REACH$}")
}

/// `values` on a scale that covers at least `least_span`, so that a flat line looks flat. A long
/// series is averaged in stretches.
pub(crate) fn sparkline(values: &[f64], least_span: f64) -> String {
    let length = values.len().min(LONGEST_SPARKLINE);
    let mean = |index: usize| {
        let stretch = &values[index * values.len() / length..(index + 1) * values.len() / length];
        stretch.iter().sum::<f64>() / stretch.len() as f64
    };
    let means: Vec<f64> = (0..length).map(mean).collect();
    let lowest = means.iter().copied().fold(f64::INFINITY, f64::min);
    let span = means.iter().map(|mean| mean - lowest).fold(least_span, f64::max);
    let level = |mean: &f64| LEVELS[(((mean - lowest) / span * 7.0).round() as usize).min(7)];
    means.iter().map(level).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_grow_from_the_axis() {
        assert_eq!(signed_bar(2.0, 2.0), "      │██████");
        assert_eq!(signed_bar(-0.5, 2.0), "    ▐█│      ");
        assert_eq!(signed_bar(0.0, 0.0), "      │      ");
    }

    #[test]
    fn sparklines_do_not_magnify_noise() {
        assert_eq!(sparkline(&[0.0, 30.0, 70.0], 5.0), "▁▄█");
        assert_eq!(sparkline(&[25.0, 25.1, 25.0], 5.0), "▁▁▁");
        assert_eq!(sparkline(&[1.0; 1000], 5.0).chars().count(), LONGEST_SPARKLINE);
    }
}
