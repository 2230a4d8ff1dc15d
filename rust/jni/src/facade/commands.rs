//! `org.ferrocl.Native`: launches and mappings.

use super::{check, command, throw};
use crate::jvm::Env;
use crate::jvm::arrays::Handles;
use crate::jvm::export::ToC;
use ferrocl_driver::extent::Extent;
use ferrocl_driver::{Error, Result, call};
use jni_sys::{jboolean, jint, jlong, jobject};
use opencl_sys::{cl_event, cl_int};
use std::ffi::c_void;
use std::ptr::null;

unsafe fn xyz(env: Env, array: jobject) -> Result<[usize; 3]> {
    // SAFETY: the array is a `long[]`.
    let sizes: [jlong; 3] =
        unsafe { env.elements(array) }.try_into().map_err(|_| Error::invalid_value("needs x, y and z"))?;
    Ok(sizes.map(ToC::to_c))
}

/// The event and the address of the mapping that a call makes.
fn mapped(
    wants_event: bool,
    call: impl FnOnce(*mut cl_event, *mut cl_int) -> Result<*mut c_void>,
) -> Result<[jlong; 2]> {
    let (mut address, mut status) = (0, 0);
    let event = command(wants_event, |event| {
        address = call(event, &mut status)? as jlong;
        Ok(status)
    })?;
    Ok([event, address])
}

export! {
    Java_org_ferrocl_Native_setArgument(
        env, kernel: jlong, index: jint, size: jint, bits: jlong
    ) -> (), "clSetKernelArg" {
        let value = &bits.to_le_bytes()[..size as usize];
        check(call::clSetKernelArg(kernel.to_c(), index.to_c(), value.len(), value.as_ptr().cast())?)
    }

    Java_org_ferrocl_Native_launch(
        env, queue: jlong, kernel: jlong, dimensions: jint,
        offset_x: jlong, offset_y: jlong, offset_z: jlong,
        global_x: jlong, global_y: jlong, global_z: jlong,
        local_x: jlong, local_y: jlong, local_z: jlong,
        waits: jobject, wants_event: jboolean,
    ) -> jlong, "clEnqueueNDRangeKernel" {
        let (queue, kernel, waits) = (queue.to_c(), kernel.to_c(), Handles::new(env, waits));
        let (wait_count, waits) = (waits.count(), waits.as_ptr());
        if dimensions == 0 {
            return command(wants_event, |event| call::clEnqueueTask(queue, kernel, wait_count, waits, event));
        }
        assert!((1..=3).contains(&dimensions), "a launch has up to 3 dimensions");
        let sizes = [[offset_x, offset_y, offset_z], [global_x, global_y, global_z], [local_x, local_y, local_z]];
        let [offset, global, local] = sizes.each_ref().map(|xyz| xyz.as_ptr().cast());
        // OpenCL 1.0 knows no offsets.
        let offset = if offset_x | offset_y | offset_z == 0 { null() } else { offset };
        let local = if local_x == 0 || local_y == 0 || local_z == 0 { null() } else { local };
        command(wants_event, #[inline(always)] |event| {
            call::clEnqueueNDRangeKernel(queue, kernel, dimensions.to_c(), offset, global, local, wait_count, waits, event)
        })
    }

    Java_org_ferrocl_Native_mapBuffer(
        env, queue: jlong, buffer: jlong, blocking: jboolean, flags: jlong, offset: jlong, size: jlong,
        waits: jobject, wants_event: jboolean,
    ) -> jobject, "clEnqueueMapBuffer" {
        let waits = Handles::new(env, waits);
        let [event, address] = mapped(wants_event, |event, status| {
            call::clEnqueueMapBuffer(
                queue.to_c(), buffer.to_c(), blocking.into(), flags.to_c(), offset.to_c(), size.to_c(),
                waits.count(), waits.as_ptr(), event, status,
            )
        })?;
        env.new_array(&[event, address, size, 0, 0])
    }

    Java_org_ferrocl_Native_mapImage(
        env, queue: jlong, image: jlong, blocking: jboolean, flags: jlong, origin: jobject, region: jobject,
        waits: jobject, wants_event: jboolean,
    ) -> jobject, "clEnqueueMapImage" {
        let (origin, region, waits) = (xyz(env, origin)?, xyz(env, region)?, Handles::new(env, waits));
        let (image, mut row_pitch, mut slice_pitch) = (image.to_c(), 0, 0);
        // Asked first, so that nothing can fail once the image is mapped.
        let row = Extent::pixels(image, [region[0], 1, 1], 0, 0)?.end;
        let [event, address] = mapped(wants_event, |event, status| {
            call::clEnqueueMapImage(
                queue.to_c(), image, blocking.into(), flags.to_c(), origin.as_ptr(), region.as_ptr(),
                &mut row_pitch, &mut slice_pitch, waits.count(), waits.as_ptr(), event, status,
            )
        })?;
        let length = Extent::rectangle([0; 3], [row, region[1], region[2]], row_pitch, slice_pitch)?.end;
        env.new_array(&[event, address, length as jlong, row_pitch as jlong, slice_pitch as jlong])
    }
}
