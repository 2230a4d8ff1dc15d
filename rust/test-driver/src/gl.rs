//! Sharing with an OpenGL that is not there: ordinary buffers and images stand for its objects.

use crate::info::{self, Reply};
use crate::state::{pose, state};
use crate::{next, posed};
use opencl_sys::*;
use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

pub const EXTENSIONS: [&str; 2] = ["cl_khr_gl_sharing", "cl_khr_gl_event"];

const GL_TEXTURE_3D: cl_uint = 0x806F;
const RGBA8: cl_image_format = cl_image_format { image_channel_order: CL_RGBA, image_channel_data_type: CL_UNORM_INT8 };

#[derive(Default)]
pub struct Sharing {
    /// Width, height and depth by GL name. A buffer's width is its size in bytes.
    pub sizes: HashMap<cl_uint, [usize; 3]>,
    /// The properties that each sharing context was created with.
    contexts: HashMap<usize, Vec<usize>>,
    objects: HashMap<usize, Shared>,
}

#[derive(Clone, Copy)]
struct Shared {
    kind: cl_gl_object_type,
    name: cl_uint,
    /// A texture's target and level.
    texture: Option<(cl_uint, cl_int)>,
}

/// Fails as a function that creates an object does.
pub unsafe fn fail(errcode: *mut cl_int, status: cl_int) -> *mut c_void {
    if !errcode.is_null() {
        // SAFETY: it is an `errcode_ret`.
        unsafe { errcode.write(status) };
    }
    null_mut()
}

unsafe fn pairs(properties: *const usize) -> Vec<[usize; 2]> {
    if properties.is_null() {
        return Vec::new();
    }
    // SAFETY: names and values alternate up to a zero name.
    let word = |at: usize| unsafe { properties.add(at).read_unaligned() };
    (0..).step_by(2).take_while(|&at| word(at) != 0).map(|at| [word(at), word(at + 1)]).collect()
}

fn names_gl(&[name, _]: &[usize; 2]) -> bool {
    (CL_GL_CONTEXT_KHR..=CL_CGL_SHAREGROUP_KHR).contains(&(name as isize))
}

fn platform_in(pairs: &[[usize; 2]]) -> Option<cl_platform_id> {
    pairs.iter().find(|[name, _]| *name == CL_CONTEXT_PLATFORM as usize).map(|[_, value]| *value as cl_platform_id)
}

/// Has `create` make a context from the properties that the real driver knows.
pub unsafe fn create_context(
    properties: *const usize,
    errcode: *mut cl_int,
    create: impl FnOnce(*const usize) -> cl_context,
) -> cl_context {
    // SAFETY: the caller passes the properties and `errcode_ret` of a context's creation.
    let given = unsafe { pairs(properties) };
    if platform_in(&given) == Some(posed::broken_platform()) {
        // SAFETY: as above.
        return unsafe { fail(errcode, CL_INVALID_PLATFORM) };
    }
    if !pose().gl_sharing || !given.iter().any(names_gl) {
        let context = create(properties);
        state().sharing.contexts.remove(&(context as usize));
        return context;
    }
    let known: Vec<usize> = given.iter().filter(|pair| !names_gl(pair)).flatten().copied().chain([0]).collect();
    let context = create(if known.len() > 1 { known.as_ptr() } else { null() });
    state().sharing.contexts.insert(context as usize, given.into_iter().flatten().chain([0]).collect());
    context
}

pub unsafe fn clGetContextInfo(
    context: cl_context,
    name: cl_uint,
    room: usize,
    value: *mut c_void,
    size: *mut usize,
) -> cl_int {
    let given = state().sharing.contexts.get(&(context as usize)).cloned();
    // SAFETY: the caller's own arguments.
    unsafe {
        match given {
            Some(given) if name == CL_CONTEXT_PROPERTIES => Reply::new(room, value, size).list(&given),
            _ => next::clGetContextInfo(context, name, room, value, size),
        }
    }
}

pub unsafe fn clGetGLContextInfoKHR(
    properties: *const usize,
    name: cl_uint,
    room: usize,
    value: *mut c_void,
    size: *mut usize,
) -> cl_int {
    // SAFETY: the caller's own arguments.
    let (given, reply) = unsafe {
        if !pose().gl_sharing {
            return next::clGetGLContextInfoKHR(properties, name, room, value, size);
        }
        (pairs(properties), Reply::new(room, value, size))
    };
    let devices = platform_in(&given).or(info::platforms().first().copied()).map(info::devices).unwrap_or_default();
    match name {
        _ if !given.iter().any(names_gl) => CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR,
        CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR => reply.list(&devices[..devices.len().min(1)]),
        CL_DEVICES_FOR_GL_CONTEXT_KHR => reply.list(&devices),
        _ => CL_INVALID_VALUE,
    }
}

/// Creates the memory object that stands for a GL object.
unsafe fn share(context: cl_context, flags: cl_ulong, shared: Shared, errcode: *mut cl_int) -> cl_mem {
    unsafe extern "system" fn forget(mem: cl_mem, _: *mut c_void) {
        state().sharing.objects.remove(&(mem as usize));
    }

    let (shares, size) = {
        let sharing = &state().sharing;
        (sharing.contexts.contains_key(&(context as usize)), sharing.sizes.get(&shared.name).copied())
    };
    let level = shared.texture.map_or(0, |(_, level)| level);
    let [width, height, depth] = size.unwrap_or([16, 16, 4]).map(|side| (side >> level.clamp(0, 31)).max(1));
    // SAFETY: the caller's own context and `errcode_ret`.
    unsafe {
        let mem = match shared.kind {
            _ if !shares => fail(errcode, CL_INVALID_CONTEXT),
            _ if shared.name == 0 => fail(errcode, CL_INVALID_GL_OBJECT),
            _ if level < 0 => fail(errcode, CL_INVALID_MIP_LEVEL),
            CL_GL_OBJECT_BUFFER => {
                next::clCreateBuffer(context, flags, size.map_or(4096, |size| size[0]), null_mut(), errcode)
            }
            CL_GL_OBJECT_TEXTURE3D => {
                next::clCreateImage3D(context, flags, &RGBA8, width, height, depth, 0, 0, null_mut(), errcode)
            }
            _ => next::clCreateImage2D(context, flags, &RGBA8, width, height, 0, null_mut(), errcode),
        };
        if !mem.is_null() {
            next::clSetMemObjectDestructorCallback(mem, Some(forget), null_mut());
            state().sharing.objects.insert(mem as usize, shared);
        }
        mem
    }
}

fn shared(mem: cl_mem) -> Option<Shared> {
    state().sharing.objects.get(&(mem as usize)).copied()
}

/// Defines functions that do as their body says while sharing is emulated, and otherwise go to the real driver.
macro_rules! emulated {
    ($([$($name:ident),+] $params:tt -> $result:ty $body:block)*) => {
        $($(emulated!(@one $name $params $result $body);)+)*
    };
    (@one $name:ident ($($param:ident: $type:ty),*) $result:ty $body:block) => {
        pub unsafe fn $name($($param: $type),*) -> $result {
            // SAFETY: each body uses the caller's own arguments as the function's contract allows.
            unsafe { if pose().gl_sharing $body else { next::$name($($param),*) } }
        }
    };
}

emulated! {
    [clCreateFromGLBuffer](context: cl_context, flags: cl_ulong, name: cl_uint, errcode: *mut cl_int) -> cl_mem {
        share(context, flags, Shared { kind: CL_GL_OBJECT_BUFFER, name, texture: None }, errcode)
    }

    [clCreateFromGLRenderbuffer](context: cl_context, flags: cl_ulong, name: cl_uint, errcode: *mut cl_int) -> cl_mem {
        share(context, flags, Shared { kind: CL_GL_OBJECT_RENDERBUFFER, name, texture: None }, errcode)
    }

    [clCreateFromGLTexture, clCreateFromGLTexture2D, clCreateFromGLTexture3D](
        context: cl_context, flags: cl_ulong, target: cl_uint, level: cl_int, name: cl_uint, errcode: *mut cl_int
    ) -> cl_mem {
        let kind = if target == GL_TEXTURE_3D { CL_GL_OBJECT_TEXTURE3D } else { CL_GL_OBJECT_TEXTURE2D };
        share(context, flags, Shared { kind, name, texture: Some((target, level)) }, errcode)
    }

    [clGetGLObjectInfo](mem: cl_mem, kind: *mut cl_uint, name: *mut cl_uint) -> cl_int {
        let Some(shared) = shared(mem) else { return CL_INVALID_GL_OBJECT };
        Reply::new(size_of::<cl_uint>(), kind.cast(), null_mut()).value(shared.kind);
        Reply::new(size_of::<cl_uint>(), name.cast(), null_mut()).value(shared.name)
    }

    [clGetGLTextureInfo](mem: cl_mem, name: cl_uint, room: usize, value: *mut c_void, size: *mut usize) -> cl_int {
        match (shared(mem).and_then(|shared| shared.texture), name) {
            (None, _) => CL_INVALID_GL_OBJECT,
            (Some((target, _)), CL_GL_TEXTURE_TARGET) => Reply::new(room, value, size).value(target),
            (Some((_, level)), CL_GL_MIPMAP_LEVEL) => Reply::new(room, value, size).value(level),
            _ => CL_INVALID_VALUE,
        }
    }

    [clEnqueueAcquireGLObjects, clEnqueueReleaseGLObjects](
        queue: cl_command_queue, count: cl_uint, mems: *const cl_mem,
        wait_count: cl_uint, waits: *const cl_event, event: *mut cl_event
    ) -> cl_int {
        if (count == 0) != mems.is_null() {
            CL_INVALID_VALUE
        } else if (0..count as usize).any(|at| shared(mems.add(at).read_unaligned()).is_none()) {
            CL_INVALID_GL_OBJECT
        } else {
            next::clEnqueueMarkerWithWaitList(queue, wait_count, waits, event)
        }
    }

    [clCreateEventFromGLsyncKHR](context: cl_context, sync: *mut c_void, errcode: *mut cl_int) -> cl_event {
        if sync.is_null() {
            return fail(errcode, CL_INVALID_GL_OBJECT);
        }
        let event = next::clCreateUserEvent(context, errcode);
        next::clSetUserEventStatus(event, CL_COMPLETE);
        event
    }
}
