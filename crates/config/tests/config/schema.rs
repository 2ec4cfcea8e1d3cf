//! The schemas name the keys that each form of file takes.

use quickdash_config::{ConfigKind, schema};
use serde_json::json;

#[test]
fn each_form_of_catalogue_has_its_own_keys() {
    let catalogue = schema(ConfigKind::Catalogue);
    assert_eq!(catalogue["required"], json!(["version", "name", "evals", "languages"]));
    let eval = &catalogue["properties"]["evals"]["items"];
    assert_eq!(eval["additionalProperties"], false);
    assert!(eval["properties"]["match"].is_object() && eval["properties"]["languages"].is_null());
    assert_eq!(
        catalogue["properties"]["languages"]["items"]["required"],
        json!(["tasks", "scope"])
    );

    let manifest = schema(ConfigKind::Manifest);
    assert_eq!(manifest["required"], json!(["version", "name", "evals_dir"]));
    assert!(manifest["properties"]["evals"].is_null());
    let languages = &schema(ConfigKind::EvalFile)["properties"]["languages"];
    assert_eq!(languages["items"]["required"], json!(["tasks"]));
}

#[test]
fn no_schema_allows_the_empty_values_that_loading_refuses() {
    for kind in ConfigKind::ALL {
        assert!(!schema(kind).to_string().contains("null"), "{kind}");
    }
}
