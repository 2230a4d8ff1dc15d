//! Keeps the JVM's signal handlers in place.
//!
//! PoCL and its LLVM replace fifteen handlers, after which Java's `7 / 0` is 7. Each call that may do so runs under
//! [`guard`], which puts them back. PoCL needs its `SIGFPE` handler for kernels that divide by zero, so that one gets
//! the signals that the JVM does not claim.

use parking_lot::Mutex;

struct Guarded {
    calls: usize,
    handlers: os::Handlers,
}

static GUARDED: Mutex<Option<Guarded>> = Mutex::new(None);

/// Runs the call, and undoes what it did to the signal handlers. Guards may nest, and run in parallel.
pub fn guard<T>(call: impl FnOnce() -> T) -> T {
    struct Restore;
    impl Drop for Restore {
        fn drop(&mut self) {
            GUARDED.lock().take_if(|guarded| {
                guarded.handlers.restore();
                guarded.calls -= 1;
                guarded.calls == 0
            });
        }
    }
    GUARDED.lock().get_or_insert_with(|| Guarded { calls: 0, handlers: os::Handlers::record() }).calls += 1;
    let _restore = Restore;
    call()
}

/// Whether some thread is in a guarded call, such as a build.
pub fn is_guarding() -> bool {
    GUARDED.lock().is_some()
}

#[cfg(unix)]
mod os {
    use crate::library::file_of;
    use libc::{SA_SIGINFO, SIG_DFL, SIG_IGN, SIGFPE, c_int, c_void, sigaction, siginfo_t};
    use std::collections::BTreeMap;
    use std::ptr::{null, null_mut};
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicUsize, Ordering};

    type Handler = unsafe extern "C" fn(c_int, *mut siginfo_t, *mut c_void);

    /// HotSpot's entry for foreign handlers. With 0 as its last argument, it returns whether the signal was its own.
    type JvmEntry = unsafe extern "C" fn(c_int, *mut siginfo_t, *mut c_void, c_int) -> c_int;

    const JVM_ENTRY: &str = if cfg!(target_os = "linux") { "JVM_handle_linux_signal" } else { "JVM_handle_bsd_signal" };

    static JVM: OnceLock<JvmEntry> = OnceLock::new();
    static DRIVER_HANDLER: AtomicUsize = AtomicUsize::new(0);

    /// The actions of the signals from 1 on.
    pub struct Handlers([sigaction; 31]);

    impl Handlers {
        pub fn record() -> Self {
            Self(std::array::from_fn(|index| action(index as c_int + 1)))
        }

        pub fn restore(&mut self) {
            // Finding a handler's file searches all of its symbols, and LLVM has one handler for many signals.
            let mut is_jvms = BTreeMap::new();
            for (signal, recorded) in (1..).zip(&mut self.0) {
                let found = action(signal);
                if found.sa_sigaction == recorded.sa_sigaction {
                    continue;
                }
                if *is_jvms.entry(found.sa_sigaction).or_insert_with(|| jvm_file(&found).is_some()) {
                    // The program itself has asked for this signal meanwhile.
                    *recorded = found;
                    continue;
                }
                if signal == SIGFPE {
                    chain(recorded, &found);
                }
                log::debug!("restoring the handler of signal {signal}");
                // SAFETY: the action was in force before, or is the chain, whose two ends are set.
                unsafe { sigaction(signal, recorded, null_mut()) };
            }
        }
    }

    fn action(signal: c_int) -> sigaction {
        // SAFETY: zeroes are a valid `sigaction`, and the call only reads the disposition.
        unsafe {
            let mut action = std::mem::zeroed();
            sigaction(signal, null(), &mut action);
            action
        }
    }

    fn jvm_file(action: &sigaction) -> Option<String> {
        file_of(action.sa_sigaction as *const c_void).filter(|file| file.contains("libjvm."))
    }

    fn jvm_entry(action: &sigaction) -> Option<JvmEntry> {
        // SAFETY: the JVM's library is loaded already and stays so, and the symbol has that type.
        unsafe { libloading::Library::new(jvm_file(action)?).ok()?.get(JVM_ENTRY).ok().map(|entry| *entry) }
    }

    /// Makes `ours` pass on to the driver's handler what the JVM does not claim.
    fn chain(ours: &mut sigaction, drivers: &sigaction) {
        let callable = drivers.sa_flags & SA_SIGINFO != 0 && ![SIG_DFL, SIG_IGN].contains(&drivers.sa_sigaction);
        // LLVM's handler reports a crash, and would take the others down with it.
        let is_llvms = drivers.sa_flags & libc::SA_RESETHAND != 0;
        if let Some(entry) = JVM.get().copied().or_else(|| jvm_entry(ours)).filter(|_| callable && !is_llvms) {
            JVM.get_or_init(|| entry);
            DRIVER_HANDLER.store(drivers.sa_sigaction, Ordering::Release);
            ours.sa_sigaction = on_arithmetic_error as Handler as usize;
        }
    }

    unsafe extern "C" fn on_arithmetic_error(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
        // SAFETY: `chain` set both handlers before this one was installed, and they get the kernel's own arguments.
        unsafe {
            if JVM.get().is_none_or(|jvm| jvm(signal, info, context, 0) == 0) {
                std::mem::transmute::<usize, Handler>(DRIVER_HANDLER.load(Ordering::Acquire))(signal, info, context);
            }
        }
    }
}

/// On Windows the JVM handles faults per thread, out of a driver's reach.
#[cfg(not(unix))]
mod os {
    pub struct Handlers;

    impl Handlers {
        pub fn record() -> Self {
            Self
        }

        pub fn restore(&mut self) {}
    }
}
