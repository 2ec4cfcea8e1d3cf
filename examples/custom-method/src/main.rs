//! The whole `quickdash` command, with this crate's plugins in it.

// The linker drops a crate that is never named, and its plugins with it.
use quickdash_custom_method as _;

fn main() -> std::process::ExitCode {
    quickdash_cli::main()
}
