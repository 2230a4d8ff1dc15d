//! The objects that the program holds, by its own creations, retains and releases.

use crate::function::{Call, Effect, Kind};
use crate::next;
use crate::state::state;
use opencl_sys::*;
use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;

pub type ErrorCallback = Option<unsafe extern "system" fn(*const c_char, *const c_void, usize, *mut c_void)>;

#[derive(Default)]
pub struct Objects {
    live: HashMap<i64, Object>,
    device_bytes: usize,
    /// Releases of objects that the program did not hold.
    pub stray_releases: u64,
}

struct Object {
    kind: Kind,
    references: u64,
    memory: Memory,
    /// A context's error callback and its user data.
    listener: (ErrorCallback, i64),
}

#[derive(Default, Clone, Copy)]
enum Memory {
    #[default]
    None,
    Device(usize),
    /// A `CL_MEM_USE_HOST_PTR` buffer's address and size.
    Host(usize, usize),
}

impl Objects {
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.live.values().map(|object| object.kind)
    }

    pub fn device_bytes(&self) -> usize {
        self.device_bytes
    }

    pub fn host_ranges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.live.values().filter_map(|object| match object.memory {
            Memory::Host(address, size) => Some((address, size)),
            _ => None,
        })
    }

    fn retain(&mut self, kind: Kind, handle: i64) -> &mut Object {
        let fresh = Object { kind, references: 0, memory: Memory::None, listener: (None, 0) };
        let object = self.live.entry(handle).or_insert(fresh);
        object.references += 1;
        object
    }

    fn release(&mut self, kind: Kind, handle: i64) {
        match self.live.get_mut(&handle) {
            Some(object) if object.references > 1 => object.references -= 1,
            Some(object) => {
                if let Memory::Device(size) = object.memory {
                    self.device_bytes -= size;
                }
                self.live.remove(&handle);
            }
            // Releasing a root device is allowed, and does nothing.
            None => self.stray_releases += u64::from(kind != Kind::Device),
        }
    }
}

/// Makes the call, and notes what it does to the program's objects.
///
/// # Safety
/// The arguments keep to the function's contract, and `pass` makes the call.
pub unsafe fn track(call: Call, pass: &dyn Fn() -> i64) -> i64 {
    // Before the call: after it, another thread may be given the same handle.
    if let Effect::Releases(kind) = call.function.effect {
        state().objects.release(kind, call.words[0]);
    }
    // SAFETY: the positions are those of the list and its length. Entries that stay null were not filled.
    let list = |at: usize| unsafe {
        let count = call.pointer::<cl_uint>(at + 2).map_or(cl_uint::MAX, |count| count.read_unaligned());
        let filled = count.min(call.words[at] as cl_uint) as usize;
        let start = call.pointer::<*mut c_void>(at + 1);
        start.into_iter().flat_map(move |start| (0..filled).map(move |index| start.add(index).read_unaligned() as i64))
    };
    let result = pass();
    if (result == 0) == call.returns_pointer() {
        return result;
    }
    if let Some(event) = call.function.done.and_then(|at| call.pointer::<cl_event>(at)) {
        // SAFETY: a command that succeeded has stored its event.
        state().objects.retain(Kind::Event, unsafe { event.read_unaligned() } as i64);
    }
    match call.function.effect {
        // SAFETY: the driver has just created the object.
        Effect::Creates(Kind::Mem) if unsafe { !admit(result as cl_mem) } => {
            // SAFETY: as the caller promises.
            return unsafe { call.fail(CL_MEM_OBJECT_ALLOCATION_FAILURE) };
        }
        Effect::Creates(Kind::Mem) => {}
        Effect::Creates(Kind::Context) => {
            let at = call.function.errcode.expect("a context is created with a status") - 2;
            // SAFETY: `pfn_notify` and `user_data` come just before `errcode_ret`.
            let callback = unsafe { std::mem::transmute::<usize, ErrorCallback>(call.words[at] as usize) };
            state().objects.retain(Kind::Context, result).listener = (callback, call.words[at + 1]);
        }
        Effect::Creates(kind) => _ = state().objects.retain(kind, result),
        Effect::CreatesList(kind, at) => {
            list(at).filter(|&handle| handle != 0).for_each(|handle| _ = state().objects.retain(kind, handle));
        }
        Effect::Retains(kind) => {
            let objects = &mut state().objects;
            if kind != Kind::Device || objects.live.contains_key(&call.words[0]) {
                objects.retain(kind, call.words[0]);
            }
        }
        Effect::Releases(_) | Effect::GivesAddress | Effect::None => {}
    }
    result
}

/// Notes a new memory object, or releases it if it passes the limit on device memory.
unsafe fn admit(mem: cl_mem) -> bool {
    let ask = |name| {
        let mut value = 0_u64;
        // SAFETY: the caller holds `mem`. Each answer is at most 8 bytes, and the low ones come first.
        unsafe { next::clGetMemObjectInfo(mem, name, 8, (&raw mut value).cast(), null_mut()) };
        value
    };
    let size = ask(CL_MEM_SIZE) as usize;
    let memory = if ask(CL_MEM_ASSOCIATED_MEMOBJECT) != 0 {
        Memory::None
    } else if ask(CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR != 0 && ask(CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER.into() {
        Memory::Host(ask(CL_MEM_HOST_PTR) as usize, size)
    } else {
        Memory::Device(size)
    };
    let mut state = state();
    if let Memory::Device(size) = memory {
        if state.trial.memory_limit.is_some_and(|limit| state.objects.device_bytes + size > limit) {
            drop(state);
            // SAFETY: the program never learns of the object.
            unsafe { next::clReleaseMemObject(mem) };
            return false;
        }
        state.objects.device_bytes += size;
    }
    state.objects.retain(Kind::Mem, mem as i64).memory = memory;
    true
}

/// Calls the error callback of one context, or of all for 0, and tells how many there were.
pub fn report_error(context: i64, message: &CStr, private_info: &[u8]) -> usize {
    let listeners: Vec<_> = (state().objects.live.iter())
        .filter(|(handle, _)| context == 0 || context == **handle)
        .filter_map(|(_, object)| Some((object.listener.0?, object.listener.1)))
        .collect();
    let start = if private_info.is_empty() { std::ptr::null() } else { private_info.as_ptr().cast() };
    for (callback, user_data) in &listeners {
        // SAFETY: the program gave this callback and user data for a context that it still holds.
        unsafe { callback(message.as_ptr(), start, private_info.len(), *user_data as *mut c_void) };
    }
    listeners.len()
}
