//! The environment variables that tune transfers. Each is read once, when first needed.

use std::sync::LazyLock;

/// `FERROCL_PIN_LIMIT`, in MiB: how much of the program's memory may be pinned at a time.
pub static PIN_LIMIT: LazyLock<usize> =
    LazyLock::new(|| number("FERROCL_PIN_LIMIT").map_or_else(default_pin_limit, |mib| mib.saturating_mul(1 << 20)));

/// `FERROCL_COPY_THREADS`: how many threads share a copy to or from the staging ring.
pub static COPY_THREADS: LazyLock<usize> = LazyLock::new(|| {
    let half_the_cores = || std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).min(8));
    number("FERROCL_COPY_THREADS").unwrap_or_else(half_the_cores).clamp(1, 64)
});

fn number(variable: &str) -> Option<usize> {
    let text = std::env::var(variable).ok()?;
    text.trim().parse().inspect_err(|_| log::warn!("ignoring {variable}={text}: not a whole number")).ok()
}

/// A quarter of the machine's memory.
#[cfg(unix)]
fn default_pin_limit() -> usize {
    // SAFETY: `sysconf` takes any name.
    let (pages, page_size) = unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
    usize::try_from(pages / 4 * page_size).unwrap_or(0)
}

#[cfg(not(unix))]
fn default_pin_limit() -> usize {
    4 << 30
}
