//! All that the layer has been told and has seen.

use crate::faults::Fault;
use crate::gl::Sharing;
use crate::objects::Objects;
use opencl_sys::cl_int;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// Apart from the rest, so that the idle driver takes no lock.
pub static IDLE: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
pub struct State {
    pub pose: Pose,
    pub trial: Trial,
    pub objects: Objects,
    pub sharing: Sharing,
}

/// What the driver pretends to be. Programs read most of it once, so it is set before their first call.
#[derive(Default, Clone, Copy)]
pub struct Pose {
    pub gpu: bool,
    pub version: Option<(u8, u8)>,
    pub gl_sharing: bool,
    pub every_extension: bool,
    pub broken_platform: Option<BrokenPlatform>,
}

#[derive(Clone, Copy)]
pub struct BrokenPlatform {
    pub status: cl_int,
    pub answers_info: bool,
}

/// What a test sets up for one case, and `reset` clears. Functions go by their place in the table.
#[derive(Default)]
pub struct Trial {
    pub counts: HashMap<usize, u64>,
    pub recording: Option<Vec<String>>,
    pub swallowed: HashSet<usize>,
    pub faults: Vec<Fault>,
    pub failed: Vec<&'static str>,
    pub memory_limit: Option<usize>,
}

/// Never held across a call to the driver, which may call back.
pub fn state() -> MutexGuard<'static, State> {
    static STATE: LazyLock<Mutex<State>> = LazyLock::new(Mutex::default);
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn pose() -> Pose {
    state().pose
}
