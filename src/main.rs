//! The `parlor` program.

fn main() -> std::process::ExitCode {
    parlor::run(parlor::Catalogue::standard())
}
