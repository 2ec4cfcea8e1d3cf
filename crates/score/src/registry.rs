//! What the plugin registries have in common.

use quickdash_model::Problem;
use quickdash_model::text::quoted;

/// `plugins` by name, since the order of registration varies from build to build.
pub(crate) fn sorted<P: ?Sized>(
    kind: &str,
    plugins: impl Iterator<Item = &'static P>,
    name: fn(&P) -> &'static str,
) -> Result<Vec<&'static P>, Problem> {
    let mut plugins: Vec<&P> = plugins.collect();
    plugins.sort_by_key(|plugin| name(plugin));
    match plugins.windows(2).find(|pair| name(pair[0]) == name(pair[1])) {
        Some(pair) => {
            Err(Problem::new(format!("{kind} {} is registered twice", quoted(name(pair[0]))))
                .help("rename one of the plugins"))
        }
        None => Ok(plugins),
    }
}

pub(crate) fn find<P: ?Sized>(
    kind: &str,
    plugins: impl Iterator<Item = &'static P>,
    name: fn(&P) -> &'static str,
    wanted: &str,
) -> Result<&'static P, Problem> {
    let plugins = sorted(kind, plugins, name)?;
    plugins.iter().copied().find(|plugin| name(plugin) == wanted).ok_or_else(|| {
        Problem::new(format!("unknown {kind} {}", quoted(wanted)))
            .suggest(wanted, plugins.iter().map(|plugin| name(plugin)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_registered_twice_is_refused() {
        let names = |all: &'static [&'static str]| sorted("mode", all.iter(), |name| name);
        assert_eq!(names(&["b", "a"]).unwrap(), [&"a", &"b"]);
        assert_eq!(names(&["a", "b", "a"]).unwrap_err().message, "mode `a` is registered twice");
    }
}
