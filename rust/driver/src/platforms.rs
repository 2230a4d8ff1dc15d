//! What each platform offers. The loader exports functions that an old platform lacks, and calling one jumps to 0.

use crate::sys::{self, NAMES};
use crate::{Error, Result, library, managed, simulator};
use crate::{info, query};
use opencl_sys::*;
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

type Version = (u8, u8);

/// The argument that tells which platform a call is for.
#[derive(Clone, Copy)]
pub enum Subject {
    Platform(cl_platform_id),
    Device(cl_device_id),
    Context(cl_context),
    Queue(cl_command_queue),
    Mem(cl_mem),
    Program(cl_program),
    Kernel(cl_kernel),
    Event(cl_event),
    Properties(*const usize),
    Any,
}

impl Subject {
    /// The platform, or null if the call names none.
    unsafe fn platform(self) -> Result<cl_platform_id> {
        // SAFETY: the handle is live, and a property list ends with a zero name.
        unsafe {
            let parent = match self {
                Self::Platform(platform) => return Ok(platform),
                Self::Any => return Ok(null_mut()),
                Self::Properties(pair) if pair.is_null() || *pair == 0 => Self::Any,
                Self::Properties(pair) if *pair == CL_CONTEXT_PLATFORM as usize => Self::Platform(*pair.add(1) as _),
                Self::Properties(pair) => Self::Properties(pair.add(2)),
                Self::Device(device) => Self::Platform(info!(clGetDeviceInfo(device, CL_DEVICE_PLATFORM) as Handle)?),
                Self::Context(context) => Self::Device(first_device(context)?),
                Self::Queue(queue) => Self::Device(info!(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE) as Handle)?),
                Self::Mem(mem) => Self::Context(info!(clGetMemObjectInfo(mem, CL_MEM_CONTEXT) as Handle)?),
                Self::Program(it) => Self::Context(info!(clGetProgramInfo(it, CL_PROGRAM_CONTEXT) as Handle)?),
                Self::Kernel(kernel) => Self::Context(info!(clGetKernelInfo(kernel, CL_KERNEL_CONTEXT) as Handle)?),
                Self::Event(event) => Self::Context(info!(clGetEventInfo(event, CL_EVENT_CONTEXT) as Handle)?),
            };
            parent.platform()
        }
    }
}

type Handle = *mut c_void;

#[derive(Clone, Copy)]
pub struct DeviceKind {
    pub is_cpu: bool,
    pub is_nvidia: bool,
    /// PoCL from version 7 on.
    pub is_new_pocl: bool,
}

/// NVIDIA's driver lets go of a command's objects a little after the command has ended.
pub const GRACE: Duration = Duration::from_millis(5);

static NVIDIA_IN_USE: AtomicBool = AtomicBool::new(false);

pub unsafe fn is_nvidias(device: cl_device_id) -> bool {
    // SAFETY: the device is live.
    unsafe { info!(clGetDeviceInfo(device, CL_DEVICE_VENDOR_ID) as cl_uint) == Ok(0x10DE) }
}

/// Whether a device of NVIDIA's has had a queue.
#[inline]
pub fn is_nvidia_in_use() -> bool {
    NVIDIA_IN_USE.load(Ordering::Relaxed)
}

/// Call with the device of each new queue.
pub unsafe fn notice(device: cl_device_id) {
    static LAST: AtomicUsize = AtomicUsize::new(0);
    if LAST.load(Ordering::Acquire) != device.addr() {
        // SAFETY: the device is live.
        unsafe {
            simulator::notice(device);
            NVIDIA_IN_USE.fetch_or(is_nvidias(device), Ordering::Relaxed);
        }
        LAST.store(device.addr(), Ordering::Release);
    }
}

/// What the context's first device is. Each thread remembers the last answer, until any context is released.
pub unsafe fn device_kind(context: cl_context) -> Option<DeviceKind> {
    thread_local!(static LAST: Cell<Option<((usize, usize), DeviceKind)>> = const { Cell::new(None) });
    let key = (context.addr(), context_releases());
    if let Some((_, kind)) = LAST.get().filter(|last| last.0 == key) {
        return Some(kind);
    }
    // SAFETY: the context is live, and so are its devices.
    let kind = unsafe {
        let device = first_device(context).ok()?;
        DeviceKind {
            is_cpu: info!(clGetDeviceInfo(device, CL_DEVICE_TYPE) as cl_device_type).ok()? & CL_DEVICE_TYPE_CPU != 0,
            is_nvidia: is_nvidias(device),
            is_new_pocl: (Subject::Device(device).platform())
                .and_then(|platform| platform_text(platform, CL_PLATFORM_VERSION))
                .is_ok_and(|version| pocl_version(&version) >= Some(7)),
        }
    };
    LAST.set(Some((key, kind)));
    Some(kind)
}

static CONTEXT_RELEASES: AtomicUsize = AtomicUsize::new(0);

pub fn context_releases() -> usize {
    CONTEXT_RELEASES.load(Ordering::Relaxed)
}

/// Call when a context's handle may be about to mean another.
pub fn forget_contexts() {
    CONTEXT_RELEASES.fetch_add(1, Ordering::Relaxed);
}

unsafe fn first_device(context: cl_context) -> Result<cl_device_id> {
    // SAFETY: the context is live, and `bytes` passes room that it has.
    let devices = query::sizes(|room, place, size| unsafe {
        Ok(sys::clGetContextInfo(context, CL_CONTEXT_DEVICES, room, place, size))
    })?;
    Ok(devices.first().map_or(null_mut(), |&first| first as cl_device_id))
}

unsafe fn platform_text(platform: cl_platform_id, name: cl_platform_info) -> Result<String> {
    // SAFETY: the platform is live, and `text` passes room that it has.
    query::text(|room, place, size| unsafe { sys::clGetPlatformInfo(platform, name, room, place, size) })
}

unsafe fn version(platform: cl_platform_id) -> Option<Version> {
    // SAFETY: the platform is live.
    parse_version(&unsafe { platform_text(platform, CL_PLATFORM_VERSION) }.ok()?)
}

pub unsafe fn version_of(subject: Subject) -> Option<Version> {
    // SAFETY: the subject is live.
    unsafe { version(subject.platform().ok()?) }
}

/// Reads `OpenCL <major>.<minor> <anything>`.
fn parse_version(text: &str) -> Option<Version> {
    let (major, minor) = text.strip_prefix("OpenCL ")?.split(' ').next()?.split_once('.')?;
    Some((major.parse().ok()?, minor.parse().ok()?))
}

/// Reads `<anything> PoCL <major>.<anything>`.
fn pocl_version(text: &str) -> Option<u8> {
    text.split_once(" PoCL ")?.1.split('.').next()?.parse().ok()
}

/// What every platform offers. On most machines that settles each call without a query.
fn lowest_version() -> Version {
    static LOWEST: OnceLock<Version> = OnceLock::new();
    // SAFETY: `list` passes room that it has, and the platforms are the loader's own.
    *LOWEST.get_or_init(|| unsafe {
        let platforms = query::list(|room, place, count| managed::get_platform_ids(room, place, count));
        let versions = platforms.into_iter().flatten().map(|platform| version(platform as cl_platform_id));
        versions.min().flatten().unwrap_or((1, 0))
    })
}

/// Refuses the function at that index of the table if the subject's platform is older.
#[inline]
pub unsafe fn require_version(index: usize, needed: Version, subject: Subject) -> Result<()> {
    library::require(index)?;
    // SAFETY: the subject is live.
    if lowest_version() >= needed { Ok(()) } else { unsafe { require_of_platform(index, needed, subject) } }
}

#[cold]
unsafe fn require_of_platform(index: usize, needed: Version, subject: Subject) -> Result<()> {
    // SAFETY: the subject is live. If it is null, the loader refuses the query, and then the call itself.
    match unsafe { version_of(subject) } {
        Some(has) if has < needed => {
            let (name, (major, minor)) = (NAMES[index].to_string_lossy(), needed);
            let reason = format!("{name} needs OpenCL {major}.{minor}, and the platform has {}.{}", has.0, has.1);
            Err(Error::refusal(CL_INVALID_OPERATION, reason))
        }
        _ => Ok(()),
    }
}

/// Refuses the function at that index of the table unless the subject's platform has the extension.
pub unsafe fn require_extension(index: usize, name: &str, subject: Subject) -> Result<()> {
    library::load()?;
    // SAFETY: the subject is live.
    unsafe {
        let platform = subject.platform().unwrap_or(null_mut());
        if !extension(index, subject).is_null() && (platform.is_null() || advertises(platform, name)) {
            return Ok(());
        }
    }
    let function = NAMES[index].to_string_lossy();
    Err(Error::refusal(CL_INVALID_OPERATION, format!("{function} needs {name}, which the platform lacks")))
}

/// Whether the platform, or one of its devices, lists the extension.
unsafe fn advertises(platform: cl_platform_id, name: &str) -> bool {
    let lists = |text: Result<String>| text.is_ok_and(|text| text.split(' ').any(|listed| listed == name));
    // SAFETY: the platform and its devices are live, and the queries pass room that they have.
    unsafe {
        let devices = |room, place, count| managed::get_device_ids(platform, CL_DEVICE_TYPE_ALL, room, place, count);
        lists(platform_text(platform, CL_PLATFORM_EXTENSIONS))
            || query::list(devices).into_iter().flatten().any(|device| {
                lists(query::text(|room, place, size| {
                    sys::clGetDeviceInfo(device as cl_device_id, CL_DEVICE_EXTENSIONS, room, place, size)
                }))
            })
    }
}

/// The address of an extension's function on the subject's platform, or null.
pub unsafe fn extension(index: usize, subject: Subject) -> *mut c_void {
    let name = NAMES[index].as_ptr();
    // SAFETY: the subject is live, and the name is a C string.
    let address = unsafe {
        match subject.platform() {
            Ok(platform) if !platform.is_null() && version(platform) >= Some((1, 2)) => {
                sys::clGetExtensionFunctionAddressForPlatform(platform, name)
            }
            _ => sys::clGetExtensionFunctionAddress(name),
        }
    };
    if address.is_null() { library::address(index) } else { address }
}

#[cfg(test)]
mod tests {
    use super::{parse_version, pocl_version};

    #[test]
    fn versions_are_read_as_the_specification_spells_them() {
        assert_eq!(parse_version("OpenCL 3.0 CUDA 13.0.84"), Some((3, 0)));
        assert_eq!(parse_version("OpenCL 1.1"), Some((1, 1)));
        assert_eq!(parse_version("OpenCL one"), None);
        assert_eq!(parse_version(""), None);
    }

    #[test]
    fn pocl_tells_its_own_version_after_that() {
        assert_eq!(pocl_version("OpenCL 3.0 PoCL 3.1+debian  Linux, LLVM 15.0.6"), Some(3));
        assert_eq!(pocl_version("OpenCL 3.0 PoCL 10.0  Linux"), Some(10));
        assert_eq!(pocl_version("OpenCL 3.0 CUDA 13.0.84"), None);
    }
}
