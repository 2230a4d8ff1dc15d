//! The real driver in its disguise. The functions written here and in [`crate::gl`] shadow those of [`next`].

pub use crate::gl::{
    clCreateEventFromGLsyncKHR, clCreateFromGLBuffer, clCreateFromGLRenderbuffer, clCreateFromGLTexture,
    clCreateFromGLTexture2D, clCreateFromGLTexture3D, clEnqueueAcquireGLObjects, clEnqueueReleaseGLObjects,
    clGetContextInfo, clGetGLContextInfoKHR, clGetGLObjectInfo, clGetGLTextureInfo,
};
pub use crate::next::*;

use crate::entries::{FUNCTIONS, addresses};
use crate::function::{Function, Since};
use crate::info::{self, Reply};
use crate::objects::ErrorCallback;
use crate::state::{Pose, pose, state};
use crate::{gl, next, unlisted};
use opencl_sys::{cl_context, cl_device_id, cl_int, cl_platform_id, cl_uint, cl_ulong};
use std::collections::BTreeSet;
use std::ffi::{CStr, c_char, c_void};

const NVIDIA: cl_uint = 0x10DE;

pub fn broken_platform() -> cl_platform_id {
    static PLACE: u64 = 0;
    (&raw const PLACE).cast_mut().cast()
}

fn advertises(pose: Pose, extension: &str) -> bool {
    pose.every_extension || (pose.gl_sharing && gl::EXTENSIONS.contains(&extension))
}

/// Whether the function is advertised with nothing behind it.
pub fn only_pretends(pose: Pose, function: &Function) -> bool {
    matches!(function.since, Since::Extension(extension)
        if pose.every_extension && !(pose.gl_sharing && gl::EXTENSIONS.contains(&extension)))
}

/// Answers with the real list of extensions and those that are pretended.
fn extensions(reply: Reply, query: impl Fn(usize, *mut c_void, *mut usize) -> cl_int) -> cl_int {
    let pose = pose();
    info::text(query).map_or_else(
        |status| status,
        |real| {
            let added = FUNCTIONS.iter().filter_map(|function| match function.since {
                Since::Extension(name) if advertises(pose, name) && !real.split(' ').any(|has| has == name) => {
                    Some(format!(" {name}"))
                }
                _ => None,
            });
            let added: String = added.collect::<BTreeSet<_>>().into_iter().collect();
            reply.text(&(real + &added))
        },
    )
}

/// The type to ask the real driver for. A GPU stands for whatever it has, and nothing else exists then.
fn real_type(wanted: cl_ulong) -> Option<cl_ulong> {
    use opencl_sys::{CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_DEFAULT, CL_DEVICE_TYPE_GPU};
    match pose().gpu {
        true if wanted & CL_DEVICE_TYPE_GPU != 0 => Some(CL_DEVICE_TYPE_ALL),
        true if wanted & CL_DEVICE_TYPE_DEFAULT == 0 => None,
        _ => Some(wanted),
    }
}

pub unsafe fn clGetPlatformIDs(room: cl_uint, platforms: *mut cl_platform_id, count: *mut cl_uint) -> cl_int {
    // SAFETY: `platforms` is null or has room for `room`, and `count` is null or has room for one.
    unsafe {
        if pose().broken_platform.is_none() {
            return next::clGetPlatformIDs(room, platforms, count);
        }
        let all = [vec![broken_platform()], info::platforms()].concat();
        if !platforms.is_null() {
            platforms.copy_from_nonoverlapping(all.as_ptr(), all.len().min(room as usize));
        }
        if !count.is_null() {
            count.write(all.len() as cl_uint);
        }
    }
    opencl_sys::CL_SUCCESS
}

pub unsafe fn clGetPlatformInfo(
    platform: cl_platform_id,
    name: cl_uint,
    room: usize,
    value: *mut c_void,
    size: *mut usize,
) -> cl_int {
    use opencl_sys::{CL_PLATFORM_EXTENSIONS, CL_PLATFORM_PROFILE, CL_PLATFORM_VERSION};
    // SAFETY: the caller's own arguments, or room that `info::text` made.
    let (reply, real) = unsafe {
        (Reply::new(room, value, size), |room, value, size| next::clGetPlatformInfo(platform, name, room, value, size))
    };
    match (name, pose().version) {
        (CL_PLATFORM_VERSION, Some((major, minor))) => reply.text(&format!("OpenCL {major}.{minor} test driver")),
        _ if platform == broken_platform() => reply.text(match name {
            CL_PLATFORM_PROFILE => "FULL_PROFILE",
            CL_PLATFORM_VERSION => "OpenCL 1.2 broken",
            CL_PLATFORM_EXTENSIONS => "cl_khr_icd",
            _ => "Broken",
        }),
        (CL_PLATFORM_EXTENSIONS, _) => extensions(reply, real),
        _ => real(room, value, size),
    }
}

pub unsafe fn clGetDeviceIDs(
    platform: cl_platform_id,
    wanted: cl_ulong,
    room: cl_uint,
    devices: *mut cl_device_id,
    count: *mut cl_uint,
) -> cl_int {
    match real_type(wanted) {
        // SAFETY: the caller's own arguments.
        Some(wanted) => unsafe { next::clGetDeviceIDs(platform, wanted, room, devices, count) },
        None => opencl_sys::CL_DEVICE_NOT_FOUND,
    }
}

pub unsafe fn clGetDeviceInfo(
    device: cl_device_id,
    name: cl_uint,
    room: usize,
    value: *mut c_void,
    size: *mut usize,
) -> cl_int {
    use opencl_sys::*;
    // SAFETY: the caller's own arguments, or room that `info::text` made.
    let (reply, real) = unsafe {
        (Reply::new(room, value, size), |room, value, size| next::clGetDeviceInfo(device, name, room, value, size))
    };
    let (pose, limit) = (pose(), state().trial.memory_limit);
    match (name, pose.version, limit) {
        (CL_DEVICE_TYPE, ..) if pose.gpu => reply.value(CL_DEVICE_TYPE_GPU),
        (CL_DEVICE_VENDOR_ID, ..) if pose.gpu => reply.value(NVIDIA),
        (CL_DEVICE_HOST_UNIFIED_MEMORY, ..) if pose.gpu => reply.value(CL_FALSE),
        (CL_DEVICE_GLOBAL_MEM_SIZE, _, Some(limit)) => reply.value(limit as cl_ulong),
        (CL_DEVICE_VERSION, Some((major, minor)), _) => reply.text(&format!("OpenCL {major}.{minor} test driver")),
        (CL_DEVICE_OPENCL_C_VERSION, Some((major, minor)), _) => reply.text(&format!("OpenCL C {major}.{minor} ")),
        // The names that came after 1.1, up to those of contexts.
        (CL_DEVICE_LINKER_AVAILABLE..CL_CONTEXT_REFERENCE_COUNT, Some(version), _) if version < (1, 2) => {
            CL_INVALID_VALUE
        }
        (CL_DEVICE_EXTENSIONS, ..) => extensions(reply, real),
        _ => real(room, value, size),
    }
}

pub unsafe fn clCreateContext(
    properties: *const usize,
    count: cl_uint,
    devices: *const cl_device_id,
    callback: ErrorCallback,
    user_data: *mut c_void,
    status: *mut cl_int,
) -> cl_context {
    // SAFETY: the caller's own arguments.
    unsafe {
        gl::create_context(properties, status, |properties| {
            next::clCreateContext(properties, count, devices, callback, user_data, status)
        })
    }
}

pub unsafe fn clCreateContextFromType(
    properties: *const usize,
    wanted: cl_ulong,
    callback: ErrorCallback,
    user_data: *mut c_void,
    status: *mut cl_int,
) -> cl_context {
    // SAFETY: the caller's own arguments.
    unsafe {
        gl::create_context(properties, status, |properties| match real_type(wanted) {
            Some(wanted) => next::clCreateContextFromType(properties, wanted, callback, user_data, status),
            None => gl::fail(status, opencl_sys::CL_DEVICE_NOT_FOUND),
        })
    }
}

/// The layer's own function of that name, if it stands in for the driver's.
unsafe fn stand_in(name: *const c_char) -> Option<*mut c_void> {
    // SAFETY: a name that is not null is a C string.
    let name = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_bytes())?;
    let Some(index) = FUNCTIONS.iter().position(|function| function.name.as_bytes() == name) else {
        return unlisted::address(name).filter(|_| pose().every_extension);
    };
    matches!(FUNCTIONS[index].since, Since::Extension(extension) if advertises(pose(), extension))
        .then(|| addresses()[index])
}

pub unsafe fn clGetExtensionFunctionAddress(name: *const c_char) -> *mut c_void {
    // SAFETY: the caller's own argument.
    unsafe { stand_in(name).unwrap_or_else(|| next::clGetExtensionFunctionAddress(name)) }
}

pub unsafe fn clGetExtensionFunctionAddressForPlatform(platform: cl_platform_id, name: *const c_char) -> *mut c_void {
    // SAFETY: the caller's own arguments.
    unsafe { stand_in(name).unwrap_or_else(|| next::clGetExtensionFunctionAddressForPlatform(platform, name)) }
}
