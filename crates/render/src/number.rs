//! Numbers as text, cheaply: a tree of many models prints millions of them.

use std::fmt::Write;

/// The decimals of a model's score, and of the points that add up to it.
pub(crate) const POINTS: u8 = 3;

/// Past this, a number is written with an exponent, so that no column is hundreds of digits wide.
const LARGEST_PLAIN: f64 = 1e9;

/// How a number is shown. CSV ignores it, and gives every digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Digits {
    /// With this many decimals.
    Fixed(u8),
    /// The same, with a plus sign if it is positive.
    Signed(u8),
    /// A fraction, as a percentage with this many decimals.
    Percent(u8),
}

impl Digits {
    pub(crate) fn format(self, value: f64) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }

    pub(crate) fn write(self, value: f64, out: &mut String) {
        match self {
            Self::Fixed(decimals) => write_fixed(value, decimals, "", out),
            Self::Signed(decimals) => write_fixed(value, decimals, "+", out),
            Self::Percent(decimals) => {
                write_fixed(value * 100.0, decimals, "", out);
                out.push('%');
            }
        }
    }
}

/// What rounds to zero has no sign.
fn write_fixed(value: f64, decimals: u8, plus: &str, out: &mut String) {
    let scaled = value.abs() * f64::from(10u32.pow(decimals.into()));
    let sign = if value < 0.0 { "-" } else { plus };
    // Writing to a string cannot fail.
    if value.abs() >= LARGEST_PLAIN || value.is_nan() {
        let _ = write!(out, "{sign}{:.3e}", value.abs());
        return;
    }
    let mut units = (scaled + 0.5) as u64;
    if units as f64 - scaled == 0.5 {
        // Scaling may have made this tie, so the exact digits decide, as they do in sentences.
        let exact = format!("{:.*}", decimals.into(), value.abs());
        units = exact.replace('.', "").parse().unwrap_or(units);
    }
    if units > 0 {
        out.push_str(sign);
    }
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(units);
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(decimals.into()));
    out.push_str(if whole.is_empty() { "0" } else { whole });
    if decimals > 0 {
        out.push('.');
        (fraction.len()..decimals.into()).for_each(|_| out.push('0'));
        out.push_str(fraction);
    }
}

/// `parts` rounded to `decimals` so that they add up to `total` as it is printed. The part at
/// `slack`, and then those that lost most to rounding, make up the difference by one unit each.
pub(crate) fn apportion(parts: &[f64], total: f64, decimals: u8, slack: Option<usize>) -> Vec<f64> {
    let scale = 10f64.powi(decimals.into());
    let printed: f64 = Digits::Fixed(decimals).format(total).parse().unwrap_or(total);
    let mut units: Vec<f64> = parts.iter().map(|part| (part * scale).round()).collect();
    let short = (printed * scale).round() - units.iter().sum::<f64>();
    if total.abs() < LARGEST_PLAIN {
        let loss = |index: usize| (parts[index] * scale - units[index]) * short.signum();
        let mut order: Vec<usize> = (0..parts.len()).collect();
        order.sort_by(|&a, &b| loss(b).total_cmp(&loss(a)));
        order.sort_by_key(|&index| Some(index) != slack);
        order.iter().take(short.abs() as usize).for_each(|&index| units[index] += short.signum());
    }
    units.into_iter().map(|units| units / scale).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_agree_with_the_standard_library() {
        for step in 1..20_000 {
            let value = f64::from(step) * 0.00625;
            for decimals in 0..5 {
                let expected = format!("{value:.*}", decimals.into());
                assert_eq!(Digits::Fixed(decimals).format(value), expected);
            }
        }
    }

    #[test]
    fn signs_percentages_and_huge_values() {
        assert_eq!(Digits::Signed(3).format(0.75), "+0.750");
        assert_eq!(Digits::Signed(3).format(-0.0001), "0.000");
        assert_eq!(Digits::Fixed(2).format(-1.5), "-1.50");
        assert_eq!(Digits::Percent(1).format(0.125), "12.5%");
        assert_eq!(Digits::Fixed(2).format(-1e300), "-1.000e300");
    }

    #[test]
    fn rounded_parts_add_up() {
        assert_eq!(apportion(&[0.333, 0.334, 0.333], 1.0, 2, None), [0.33, 0.34, 0.33]);
        assert_eq!(apportion(&[0.333, 0.334, 0.333], 1.0, 2, Some(2)), [0.33, 0.33, 0.34]);
        assert_eq!(apportion(&[0.26, 0.27, -0.13], 0.4, 1, None), [0.2, 0.3, -0.1]);
    }
}
