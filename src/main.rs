//! The `laststick` binary.

fn main() -> std::process::ExitCode {
    laststick::main()
}
