//! Loading from paths.

use std::fs;

use quickdash_config::ConfigKind;
use tempfile::TempDir;

use super::*;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn a_manifest_reads_its_folders_own_yaml_files_in_name_order() {
    let folder = folder(&[
        ("manifest.yaml", MANIFEST),
        ("evals/b.yaml", EVAL_FILE),
        ("evals/Z.yml", &EVAL_FILE.replace("bridge", "tunnel")),
        ("evals/._b.yaml", "\0"),
        ("evals/README.md", "Not YAML: ["),
        ("evals/old.yaml/c.yaml", EVAL_FILE),
    ]);
    let path = folder.path().join("manifest.yaml");
    let catalogue = Catalogue::load(&path).unwrap();
    assert_eq!(
        catalogue.evals().iter().map(|e| &*e.name).collect::<Vec<_>>(),
        ["tunnel", "bridge"]
    );
    assert_eq!(Profile::equal(catalogue.categories()).weights["Translation"], 1.0);
    assert_eq!(ConfigKind::check_path(path).unwrap(), ConfigKind::Manifest);
}

#[test]
fn a_missing_file_or_folder_is_an_io_error() {
    let folder = folder(&[("manifest.yaml", MANIFEST)]);
    for (name, missing) in [("manifest.yaml", "evals"), ("absent.yaml", "absent.yaml")] {
        let error = Catalogue::load(folder.path().join(name)).unwrap_err();
        assert!(matches!(error, Error::Io { path, .. } if path.ends_with(missing)));
    }
}
