//! The `quickdash` command.

fn main() -> std::process::ExitCode {
    quickdash_cli::main()
}
