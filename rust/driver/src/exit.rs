//! The end of the process. A driver's threads crash if the C library's exit handlers take its compiler apart under
//! them.

use crate::{flight, notify, signals, simulator, ticker, trace, user_events};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(2);

/// Commands behind an open user event never end, as nobody is left to complete it.
const PATIENCE_WITH_USER_EVENTS: Duration = Duration::from_millis(200);

static BEGUN: AtomicBool = AtomicBool::new(false);

/// Whether listeners have stopped for good.
#[inline]
pub fn has_begun() -> bool {
    BEGUN.load(Ordering::Acquire)
}

/// Call when the program has run its last. Stops listeners, and waits a bounded time for submitted work.
pub fn prepare() {
    notify::pool::catch_up();
    BEGUN.store(true, Ordering::Release);
    let deadline = Instant::now() + if user_events::any_open() { PATIENCE_WITH_USER_EVENTS } else { PATIENCE };
    while !(simulator::is_in_use() || flight::have_all_landed()) || signals::is_guarding() || ticker::is_any_at_work() {
        if Instant::now() > deadline {
            log::info!("leaving while the driver is at work");
            skip_exit_handlers();
            break;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    trace::collect();
}

/// Exit handlers run last first, so this one ends the process before the driver's can run.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn skip_exit_handlers() {
    use libc::{c_int, c_void};
    use std::ptr::null_mut;

    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
    }
    extern "C" fn leave(status: c_int, _: *mut c_void) {
        // SAFETY: a null stream means all streams, and the process is ending anyway.
        unsafe {
            libc::fflush(null_mut());
            libc::_exit(status);
        }
    }
    // SAFETY: this library is never unloaded, so the handler stays.
    unsafe { on_exit(leave, null_mut()) };
}

/// Only glibc tells a handler the exit status.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn skip_exit_handlers() {}
