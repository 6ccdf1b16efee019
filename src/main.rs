//! The `laststick` binary.

/// glibc's allocator wastes a fifth of an idle guest's memory in aligning tokio's tasks and sockets.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    laststick::main()
}
