//! A memory fence whose whole cost lies on one side.
//!
//! Two threads that each set a flag and then read the other's need a fence in between. Where one does so in every call
//! and the other rarely, the rare one can have the system fence every thread of the process, and the other needs none.

use crate::{janitor, rarely};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering, compiler_fence, fence};

static IS_READY: AtomicBool = AtomicBool::new(false);

/// The frequent side.
#[inline(always)]
pub(crate) fn light() {
    if IS_READY.load(Ordering::Acquire) {
        compiler_fence(Ordering::SeqCst);
    } else {
        rarely();
        fence(Ordering::SeqCst);
    }
}

/// The rare side. It takes some microseconds.
pub fn heavy() {
    fence(Ordering::SeqCst);
    while IS_READY.load(Ordering::Acquire) && !os::fence_all_threads() {
        std::thread::yield_now();
    }
}

/// Whether [`heavy`] fences every thread. If the system allows that, it does from soon after the first call on.
pub fn is_ready() -> bool {
    janitor::wake();
    IS_READY.load(Ordering::Acquire)
}

/// Takes milliseconds the first time.
pub(crate) fn prepare() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| IS_READY.store(os::register() && os::fence_all_threads(), Ordering::SeqCst));
}

#[cfg(target_os = "linux")]
mod os {
    fn membarrier(command: libc::c_int) -> bool {
        // SAFETY: the call touches no memory.
        unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) == 0 }
    }

    pub fn register() -> bool {
        membarrier(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED)
    }

    /// After it has once succeeded, it fails only while the kernel is short of memory.
    pub fn fence_all_threads() -> bool {
        membarrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED)
    }
}

#[cfg(windows)]
mod os {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn FlushProcessWriteBuffers();
    }

    pub fn register() -> bool {
        true
    }

    pub fn fence_all_threads() -> bool {
        FlushProcessWriteBuffers();
        true
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
mod os {
    pub fn register() -> bool {
        false
    }

    pub fn fence_all_threads() -> bool {
        false
    }
}
