//! How much memory the process uses, and keeping that flat over a long loop.
//!
//! Each round is staged on many threads. Left alone, glibc keeps what each of them has freed in an
//! arena of its own, and a loop's memory triples in 50 rounds.

/// Has large blocks go straight back to the system when they are freed. Call it first.
pub fn stop_hoarding() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a limit of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 * 1024);
    }
}

/// Gives back the gaps between small blocks, on a thread that no frame waits for.
pub fn tidy_up() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes the allocator's locks, and touches only what is free.
    std::thread::Builder::new().spawn(|| unsafe { libc::malloc_trim(0) }).ok();
}

/// The most that it has held at once, where the system tells.
pub fn peak_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = line.trim().trim_end_matches(" kB").parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
