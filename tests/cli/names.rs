//! Names from files stay text in every format.

use crate::scratch::{Scratch, assert_has, table};

const NAMES: [&str; 5] = [
    "=cmd|' /C calc'!A0@step1",
    "<img src=x onerror=alert(1)>@step2",
    "\u{1b}[31mred\u{9b}2J\u{202e}@step3",
    "[link](https://example.org) *bold* `code`@step4",
    "two\nlines, \"quoted\"@step5",
];

/// Every model and task has an odd name. Gives the commands that show them.
fn odd() -> (Scratch, [String; 4]) {
    let scratch = Scratch::new();
    scratch.write("odd.csv", table(&NAMES.map(|name| (name, &NAMES[..]))));
    let pair = shlex::try_join([NAMES[1], NAMES[2]]).unwrap();
    let commands = ["rank", "aggregate", "trend", &format!("compare {pair} --by task")];
    (scratch, commands.map(|command| format!("{command} odd.csv")))
}

#[test]
fn no_escape_sequence_reaches_the_terminal() {
    let (scratch, commands) = odd();
    let formats = commands
        .iter()
        .flat_map(|c| ["table", "csv", "markdown"].map(|f| format!("{c} --format {f}")));
    let others =
        ["odd.csv", "odd.csv --catalogue configs/catalogue.yaml", "compare red blue odd.csv"];
    for command in formats.chain(others.map(String::from)) {
        let run = scratch.run(&command);
        let all = run.err + &run.out;
        assert!(
            !all.contains(['\u{1b}', '\u{9b}', '\u{202e}']) && all.contains("red"),
            "{command}\n{all}"
        );
    }
}

#[test]
fn a_refused_argument_is_repeated_as_text() {
    let err = Scratch::new().refusal(2, "rank odd.csv '--\u{1b}[2J\u{9b}'");
    assert_has(&err, &[r"--\u{1b}[2J\u{9b}"]);
}

#[test]
fn csv_has_no_live_formula() {
    let (scratch, commands) = odd();
    for command in commands {
        let cells = scratch.csv(&command).concat();
        assert!(cells.iter().any(|cell| cell.starts_with("'=cmd")), "{command}");
        assert!(!cells.iter().any(|cell| cell.starts_with(['=', '@', '+'])), "{command}");
    }
}

#[test]
fn markdown_has_no_live_markup() {
    let (scratch, commands) = odd();
    for command in commands {
        let text = scratch.out(&format!("{command} --format markdown"));
        assert_has(
            &text,
            &["&lt;img", r"=cmd\|", r"\[link\](https\://example.org) \*bold\* \`code\`"],
        );
        assert!(!text.contains(['<', '>']), "{text}");
    }
}

#[test]
fn json_keeps_names_exactly_and_charts_escape_them() {
    let (scratch, commands) = odd();
    let report = scratch.json("odd.csv");
    let models: Vec<_> =
        report["models"].as_array().unwrap().iter().map(|m| m["model"].as_str()).collect();
    assert!(NAMES.iter().all(|name| models.contains(&Some(name))), "{models:?}");
    for command in commands {
        scratch.out(&format!("{command} --plot chart.svg"));
        let chart = scratch.read("chart.svg");
        assert!(chart.contains("<svg") && !chart.contains("<img") && !chart.contains('\u{1b}'));
    }
}

#[test]
fn wide_characters_line_up_and_long_names_are_whole() {
    let scratch = Scratch::new();
    let long = format!("{}end", "very-long-name/".repeat(8));
    scratch.write(
        "wide.csv",
        table(&["通义千问", "🦙 llama", &long].map(|name| (name, &["piqa"][..]))),
    );
    insta::assert_snapshot!("wide_names", scratch.out("wide.csv --depth 1 --width 60"));
}
