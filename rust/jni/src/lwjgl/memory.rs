//! The natives that take or give an NIO buffer for plain memory.

use super::{pointer, throw};
use crate::byte_buffers;
use crate::jvm::buffer;
use crate::jvm::export::ToC;
use ferrocl_driver::extent::{Extent, xyz};
use ferrocl_driver::{Error, call, info};
use jni_sys::{jint, jlong, jobject};
use opencl_sys::{CL_IMAGE_DEPTH, CL_IMAGE_ELEMENT_SIZE, CL_IMAGE_HEIGHT, cl_mem};
use std::ptr::null_mut;

/// Programs read a mapping in whole rows and slices, which the stock native grants even past the image's end. This stops
/// there.
unsafe fn padded_length(image: cl_mem, origin: [usize; 3], slices: usize, pixels: &Extent) -> Option<usize> {
    // SAFETY: the image is live.
    let ask = |name| unsafe { info!(clGetImageInfo(image, name) as usize) }.ok();
    let whole = match ask(CL_IMAGE_DEPTH)? {
        0 => pixels.row_pitch.checked_mul(ask(CL_IMAGE_HEIGHT)?)?,
        depth => pixels.slice_pitch.checked_mul(depth)?,
    };
    let offset =
        origin[0] * ask(CL_IMAGE_ELEMENT_SIZE)? + origin[1] * pixels.row_pitch + origin[2] * pixels.slice_pitch;
    Some(pixels.slice_pitch.checked_mul(slices)?.min(whole.checked_sub(offset)?))
}

export! {
    Java_org_lwjgl_BufferUtils_getBufferAddress(env, buffer: jobject) -> jlong, "getBufferAddress" {
        Ok(if buffer.is_null() { 0 } else { buffer::address(env, buffer) as jlong })
    }

    /// The jar passes the buffer's remaining elements, in bytes.
    Java_org_lwjgl_BufferUtils_zeroBuffer0(env, buffer: jobject, offset: jlong, size: jlong) -> (), "zeroBuffer" {
        let start = buffer::address(env, buffer);
        if size > 0 {
            if start.is_null() {
                return Err(Error::invalid_value("the buffer is not direct"));
            }
            start.byte_add(offset.to_c()).write_bytes(0, size.to_c());
        }
        Ok(())
    }

    Java_org_lwjgl_opencl_CL_getHostBuffer(env, address: jlong, size: jint) -> jobject, "getHostBuffer" {
        byte_buffers::over(env, address.to_c(), size.cast_unsigned() as usize)
    }

    Java_org_lwjgl_opencl_CL10_nclEnqueueMapBuffer(
        env, queue: jlong, buffer: jlong, blocking: jint, flags: jlong, offset: jlong, size: jlong,
        wait_count: jint, waits: jlong, event: jlong, errcode: jlong, _size_again: jlong, _function: jlong,
    ) -> jobject, "clEnqueueMapBuffer" {
        byte_buffers::require_fit(size.to_c())?;
        let address = call::clEnqueueMapBuffer(
            queue.to_c(), buffer.to_c(), blocking.to_c(), flags.to_c(), offset.to_c(), size.to_c(),
            wait_count.to_c(), pointer(waits), pointer(event), pointer(errcode),
        )?;
        byte_buffers::over(env, address, size.to_c())
    }

    Java_org_lwjgl_opencl_CL10_nclEnqueueMapImage(
        env, queue: jlong, image: jlong, blocking: jint, flags: jlong, origin: jlong, region: jlong,
        row_pitch: jlong, slice_pitch: jlong, wait_count: jint, waits: jlong, event: jlong, errcode: jlong, _function: jlong,
    ) -> jobject, "clEnqueueMapImage" {
        let [start, size] = [origin, region].map(|sizes| xyz(pointer(sizes)));
        let mapping = byte_buffers::map_image(image.to_c(), size, [row_pitch, slice_pitch].map(pointer), |row, slice| {
            call::clEnqueueMapImage(
                queue.to_c(), image.to_c(), blocking.to_c(), flags.to_c(), pointer(origin), pointer(region), row, slice,
                wait_count.to_c(), pointer(waits), pointer(event), pointer(errcode),
            )
        })?;
        mapping.map_or(Ok(null_mut()), |(address, pixels)| {
            let length = padded_length(image.to_c(), start, size[2], &pixels).unwrap_or(0);
            byte_buffers::over(env, address, length.min(jint::MAX as usize).max(pixels.end))
        })
    }
}
