//! Memory objects that take their data, or their storage, from host memory.

use crate::extent::image_size;
use crate::flight::Held;
use crate::regions::Lease;
use crate::transfer::{driver_memory, pins};
use crate::{Direction, Error, Host, Result, notify, sys};
use opencl_sys::*;
use std::ffi::c_void;

#[inline(always)]
unsafe fn create(
    flags: cl_mem_flags,
    host: Host,
    size: usize,
    make: impl FnOnce(*mut c_void) -> cl_mem,
) -> Result<cl_mem> {
    match host {
        Host::Raw(address) if address.is_null() => Ok(make(address)),
        // SAFETY: the caller's own arguments.
        _ => unsafe { create_from(flags, host, size, make) },
    }
}

/// Checks that the host has `size` bytes, and keeps them for as long as the object uses them.
#[inline(never)]
unsafe fn create_from(
    flags: cl_mem_flags,
    host: Host,
    size: usize,
    make: impl FnOnce(*mut c_void) -> cl_mem,
) -> Result<cl_mem> {
    if flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) != 0 {
        let is_written = flags & CL_MEM_USE_HOST_PTR != 0 && flags & CL_MEM_READ_ONLY == 0;
        host.check(size, if is_written { Direction::ToHost } else { Direction::ToDevice })?;
    }
    if flags & CL_MEM_USE_HOST_PTR == 0 {
        let _lease = host.address().and_then(|address| Lease::at(address.addr(), Direction::ToDevice));
        return host.lend(|address| make(address.cast_mut().cast()));
    }
    let address = host.address().ok_or_else(|| {
        Error::refusal(CL_INVALID_HOST_PTR, "CL_MEM_USE_HOST_PTR needs a direct buffer: the collector moves arrays")
    })?;
    let lease = Lease::at(address.addr(), Direction::ToHost);
    // The driver pins this memory by itself, and pins are not counted.
    lease.iter().for_each(|region| pins::unpin(region));
    let mem = make(address);
    if mem.is_null() {
        return Ok(mem);
    }
    driver_memory::add(mem, address, size);
    if let Some(held) = Held::new(host, Direction::ToHost, lease) {
        // SAFETY: the object was just made.
        if let Some(refused) = unsafe { notify::keep_with(mem, Box::new(held)) } {
            driver_memory::keep_until_release(mem, refused);
        }
    }
    Ok(mem)
}

/// As [`create`]. An image without a format is left for the driver to refuse.
unsafe fn create_pixels(
    flags: cl_mem_flags,
    host: Host,
    format: *const cl_image_format,
    (size, row_pitch, slice_pitch): ([usize; 3], usize, usize),
    make: impl FnOnce(*mut c_void) -> cl_mem,
) -> Result<cl_mem> {
    // SAFETY: the format is null or whole.
    unsafe {
        let bytes =
            if format.is_null() { 0 } else { image_size(&format.read_unaligned(), size, row_pitch, slice_pitch) };
        create(flags, host, bytes, make)
    }
}

#[inline(always)]
pub unsafe fn create_buffer(
    context: cl_context,
    flags: cl_mem_flags,
    size: usize,
    host: Host,
    errcode: *mut cl_int,
) -> Result<cl_mem> {
    // SAFETY: the caller's own arguments, with the host's address.
    unsafe { create(flags, host, size, move |address| sys::clCreateBuffer(context, flags, size, address, errcode)) }
}

pub unsafe fn create_image2d(
    context: cl_context,
    flags: cl_mem_flags,
    format: *const cl_image_format,
    width: usize,
    height: usize,
    row_pitch: usize,
    host: Host,
    errcode: *mut cl_int,
) -> Result<cl_mem> {
    // SAFETY: the caller's own arguments, with the host's address.
    unsafe {
        create_pixels(flags, host, format, ([width, height, 1], row_pitch, 0), |address| {
            sys::clCreateImage2D(context, flags, format, width, height, row_pitch, address, errcode)
        })
    }
}

pub unsafe fn create_image3d(
    context: cl_context,
    flags: cl_mem_flags,
    format: *const cl_image_format,
    width: usize,
    height: usize,
    depth: usize,
    row_pitch: usize,
    slice_pitch: usize,
    host: Host,
    errcode: *mut cl_int,
) -> Result<cl_mem> {
    // SAFETY: the caller's own arguments, with the host's address.
    unsafe {
        create_pixels(flags, host, format, ([width, height, depth], row_pitch, slice_pitch), |address| {
            sys::clCreateImage3D(context, flags, format, width, height, depth, row_pitch, slice_pitch, address, errcode)
        })
    }
}

pub unsafe fn create_image(
    context: cl_context,
    flags: cl_mem_flags,
    format: *const cl_image_format,
    description: *const cl_image_desc,
    host: Host,
    errcode: *mut cl_int,
) -> Result<cl_mem> {
    // SAFETY: the caller's own arguments, with the host's address. The description is null or whole.
    unsafe {
        let layout = if description.is_null() { Default::default() } else { layout(&description.read_unaligned()) };
        create_pixels(flags, host, format, layout, |address| {
            sys::clCreateImage(context, flags, format, description, address, errcode)
        })
    }
}

/// The size and the pitches that count for that type of image.
fn layout(image: &cl_image_desc) -> ([usize; 3], usize, usize) {
    let (height, slices, slice_pitch) = match image.image_type {
        CL_MEM_OBJECT_IMAGE2D => (image.image_height, 1, 0),
        CL_MEM_OBJECT_IMAGE3D => (image.image_height, image.image_depth, image.image_slice_pitch),
        CL_MEM_OBJECT_IMAGE1D_ARRAY => (1, image.image_array_size, image.image_slice_pitch),
        CL_MEM_OBJECT_IMAGE2D_ARRAY => (image.image_height, image.image_array_size, image.image_slice_pitch),
        _ => (1, 1, 0),
    };
    ([image.image_width, height, slices], image.image_row_pitch, slice_pitch)
}
