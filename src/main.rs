#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    hausgeist::main()
}

/// The page calls what `src/web.rs` exports instead.
#[cfg(target_family = "wasm")]
fn main() {
    use hausgeist as _;
}
