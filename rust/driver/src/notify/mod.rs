//! The driver's four notifications, delivered where a listener may block and call OpenCL.
//!
//! A trampoline only looks up the listener and queues it. One that the driver fires on the calling thread runs there,
//! once the driver has returned. The others run in the [`pool`]. The driver gets a number as its `user_data`, never a
//! pointer, so a callback that comes twice or late finds nothing.

mod deferred;
mod polling;
pub(crate) mod pool;

pub(crate) use deferred::{deferring, deferring_if, muted};

use crate::owned::Event;
use crate::{Result, call, exit, janitor, library, platforms};
use opencl_sys::*;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

pub enum Notice {
    ContextError { message: String, private_info: Vec<u8> },
    Built(cl_program),
    Event(cl_event, cl_int),
    Destroyed(cl_mem),
}

// SAFETY: OpenCL's handles may be used from any thread.
unsafe impl Send for Notice {}

/// Runs on any thread, and must not unwind.
pub type Listener = Arc<dyn Fn(&Notice) + Send + Sync>;

pub type ContextCallback = Option<unsafe extern "system" fn(*const c_char, *const c_void, usize, *mut c_void)>;

/// The callback of a program or a memory object.
pub type ObjectCallback = Option<unsafe extern "system" fn(*mut c_void, *mut c_void)>;

enum Entry {
    /// A listener, and the event that stays valid for it.
    Listener(Listener, Option<Arc<Event>>),
    /// What to drop. It never queues behind listeners.
    CleanUp(Box<dyn Send>),
}

static ENTRIES: Mutex<BTreeMap<usize, Entry>> = Mutex::new(BTreeMap::new());

static LAST_ID: AtomicUsize = AtomicUsize::new(0);

/// Until then, nothing can fire.
#[inline(always)]
fn has_had_entries() -> bool {
    LAST_ID.load(Ordering::Relaxed) != 0
}

/// For each context with a listener: its entry, and how many references the program has.
static CONTEXTS: Mutex<BTreeMap<usize, (usize, usize)>> = Mutex::new(BTreeMap::new());

/// Whether every event with a listener so far was a CPU device's.
static ONLY_CPUS: AtomicBool = AtomicBool::new(true);

/// A CPU driver has run an event's callbacks by the time a wait for it returns. OpenCL does not promise that, but
/// programs count on it. A GPU's does not wait for them, and programs count on that for their speed.
#[inline]
pub(crate) fn after_wait() {
    if ONLY_CPUS.load(Ordering::Relaxed) {
        pool::catch_up();
    }
}

/// An entry that is removed again unless the driver takes it.
struct Registration(usize);

impl Registration {
    fn new(entry: Entry) -> Self {
        let id = LAST_ID.fetch_add(1, Ordering::Relaxed) + 1;
        ENTRIES.lock().insert(id, entry);
        Self(id)
    }

    fn user_data(&self) -> *mut c_void {
        std::ptr::without_provenance_mut(self.0)
    }

    fn keep_if(self, taken: bool) {
        if taken {
            std::mem::forget(self);
        }
    }

    fn offer(self, register: impl FnOnce(*mut c_void) -> Result<cl_int>) -> Result<cl_int> {
        let status = register(self.user_data())?;
        self.keep_if(status == CL_SUCCESS);
        Ok(status)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let entry = ENTRIES.lock().remove(&self.0);
        drop(entry);
    }
}

/// Creates a context through `create`. The listener hears of its errors until the program has released it.
pub fn with_context_listener(
    listener: Option<Listener>,
    create: impl FnOnce(ContextCallback, *mut c_void) -> Result<cl_context>,
) -> Result<cl_context> {
    let Some(listener) = listener else { return create(None, null_mut()) };
    let registration = Registration::new(Entry::Listener(listener, None));
    let context = create(Some(context_error), registration.user_data())?;
    if !context.is_null() {
        CONTEXTS.lock().insert(context.addr(), (registration.0, 1));
    }
    registration.keep_if(!context.is_null());
    Ok(context)
}

pub(crate) fn context_retained(context: cl_context) {
    if let Some((_, references)) = CONTEXTS.lock().get_mut(&context.addr()) {
        *references += 1;
    }
}

/// Returns what to drop once the driver has released the context.
pub(crate) fn context_releasing(context: cl_context) -> Option<impl Sized> {
    let mut contexts = CONTEXTS.lock();
    let (_, references) = contexts.get_mut(&context.addr())?;
    *references -= 1;
    (*references == 0).then(|| contexts.remove(&context.addr()).map(|(id, _)| Registration(id)))?
}

/// Builds, compiles or links through `build`, which returns the program and the status. The listener runs exactly once
/// if the build began, whether or not it succeeds.
pub fn with_build_listener(
    listener: Option<Listener>,
    build: impl FnOnce(ObjectCallback, *mut c_void) -> Result<(cl_program, cl_int)>,
) -> Result<(cl_program, cl_int)> {
    let Some(listener) = listener else { return build(None, null_mut()) };
    let registration = Registration::new(Entry::Listener(listener, None));
    let (program, status) = build(Some(built), registration.user_data())?;
    if matches!(status, CL_BUILD_PROGRAM_FAILURE | CL_COMPILE_PROGRAM_FAILURE | CL_LINK_PROGRAM_FAILURE) {
        deferring(|| built(program, registration.user_data()));
    }
    registration.keep_if(status == CL_SUCCESS);
    Ok((program, status))
}

/// `clSetEventCallback`. The event stays valid until the listener has run.
pub unsafe fn on_event(event: cl_event, status: cl_int, listener: Listener) -> Result<cl_int> {
    library::load()?;
    // SAFETY: the event is live, and so is its context. The callback takes any `user_data`.
    unsafe {
        let retained = Event::retain(event).map(Arc::new);
        let device = retained.as_ref().and_then(|event| platforms::device_kind(event.context()?));
        if device.is_some_and(|device| !device.is_cpu) {
            ONLY_CPUS.store(false, Ordering::Relaxed);
        }
        let is_polled = device.is_some_and(|it| it.is_nvidia) && (CL_COMPLETE..=CL_SUBMITTED).contains(&status);
        Registration::new(Entry::Listener(listener, retained.clone())).offer(|user_data| {
            if retained.filter(|_| is_polled).is_some_and(|event| polling::watch(event, status, user_data.addr())) {
                return Ok(CL_SUCCESS);
            }
            call::clSetEventCallback(event, status, Some(event_reached), user_data)
        })
    }
}

/// Call when a user event has failed. PoCL 3 never calls back for it, nor for the commands that fail with it.
pub(crate) fn after_failure() {
    static IS_DUE: AtomicBool = AtomicBool::new(false);
    if IS_DUE.swap(true, Ordering::AcqRel) {
        return;
    }
    janitor::later(|| {
        IS_DUE.store(false, Ordering::Release);
        let event_of = |(&id, entry): (&usize, &Entry)| match entry {
            Entry::Listener(_, Some(event)) => Some((id, Arc::clone(event))),
            _ => None,
        };
        // The driver is asked without the lock, which its callbacks take.
        let awaited: Vec<_> = ENTRIES.lock().iter().filter_map(event_of).collect();
        for (id, event) in awaited {
            if let status @ ..CL_COMPLETE = event.status() {
                event_reached(event.handle(), status, std::ptr::without_provenance_mut(id));
            }
        }
    });
}

/// Has `register` pass a destructor callback to the driver.
pub fn with_destructor(
    listener: Listener,
    register: impl FnOnce(ObjectCallback, *mut c_void) -> Result<cl_int>,
) -> Result<cl_int> {
    Registration::new(Entry::Listener(listener, None)).offer(|user_data| register(Some(destroyed), user_data))
}

/// Keeps `value` until the driver destroys the memory object. Gives it back if the driver cannot say when that is.
pub(crate) unsafe fn keep_with(mem: cl_mem, value: Box<dyn Send>) -> Option<Box<dyn Send>> {
    let registration = Registration::new(Entry::CleanUp(value));
    // SAFETY: the memory object is live, and the callback takes any `user_data`.
    if unsafe { call::clSetMemObjectDestructorCallback(mem, Some(destroyed), registration.user_data()) }
        == Ok(CL_SUCCESS)
    {
        registration.keep_if(true);
        return None;
    }
    Some(Box::new(ENTRIES.lock().remove(&registration.0)))
}

pub(crate) fn listeners() -> usize {
    ENTRIES.lock().values().filter(|entry| matches!(entry, Entry::Listener(..))).count()
}

/// A listener with what it is to hear.
struct Delivery {
    entry: Entry,
    notice: Notice,
    /// Deliveries about one object keep their order.
    subject: usize,
}

impl Delivery {
    fn send(self) {
        match deferred::offer(self) {
            None => {}
            Some(Delivery { entry: Entry::CleanUp(value), .. }) => janitor::later(|| drop(value)),
            Some(delivery) => pool::submit(delivery),
        }
    }

    fn run(self) {
        if let (Entry::Listener(listener, _event), false) = (&self.entry, exit::has_begun()) {
            listener(&self.notice);
        }
    }
}

fn fire_once(user_data: *mut c_void, subject: *mut c_void, notice: Notice) {
    let entry = ENTRIES.lock().remove(&user_data.addr());
    if let Some(entry) = entry {
        Delivery { entry, notice, subject: subject.addr() }.send();
    }
}

extern "system" fn built(program: cl_program, user_data: *mut c_void) {
    fire_once(user_data, program, Notice::Built(program));
}

extern "system" fn event_reached(event: cl_event, status: cl_int, user_data: *mut c_void) {
    fire_once(user_data, event, Notice::Event(event, status));
}

extern "system" fn destroyed(mem: cl_mem, user_data: *mut c_void) {
    fire_once(user_data, mem, Notice::Destroyed(mem));
}

unsafe extern "system" fn context_error(text: *const c_char, info: *const c_void, size: usize, user_data: *mut c_void) {
    // Oclgrind passes `user_data` as the private info.
    let (id, size) = if user_data.is_null() { (info.addr(), 0) } else { (user_data.addr(), size) };
    let listener = match ENTRIES.lock().get(&id) {
        Some(Entry::Listener(listener, _)) if !deferred::is_muted() => Arc::clone(listener),
        _ => return,
    };
    // SAFETY: the driver passes a C string and `size` bytes, unless they are null.
    let notice = unsafe {
        Notice::ContextError {
            message: if text.is_null() { String::new() } else { CStr::from_ptr(text).to_string_lossy().into_owned() },
            private_info: if info.is_null() { &[] } else { std::slice::from_raw_parts(info.cast(), size) }.to_vec(),
        }
    };
    Delivery { entry: Entry::Listener(listener, None), notice, subject: id }.send();
}
