//! The natives that hand the driver's memory to Java as a `ByteBuffer`, and those that take it back.

use super::adopt;
use super::nio::Class;
use super::pointer::Pointer;
use crate::byte_buffers::{over, over_image, require_fit};
use crate::jvm::Env;
use crate::jvm::export::ToC;
use ferrocl_driver::call;
use jni_sys::{jboolean, jint, jlong, jobject};
use opencl_sys::*;

/// Takes a direct `LongBuffer` or null, as a `PointerBuffer` holds.
#[inline(always)]
unsafe fn words(env: Env, name: &'static str, buffer: jobject, offset: jint) -> Pointer {
    // SAFETY: as the caller promises.
    unsafe { Pointer::new(env, name, buffer, offset, true, Some(Class::Long)) }
}

natives! {
    [CLAbstractImpl CLImpl11 CLImpl12 CLImpl20] dispatch_1clEnqueueMapBuffer0(
        env, queue: jlong, buffer: jlong, blocking: jint, flags: jlong, offset: jlong, size: jlong,
        count: jint, waits: jobject, waits_offset: jint, event: jobject, event_offset: jint,
        errcode: jobject, errcode_offset: jint, function: jlong,
    ) -> jobject, "clEnqueueMapBuffer" {
        adopt(function)?;
        let (size, count): (usize, cl_uint) = (size.to_c(), count.to_c());
        require_fit(size)?;
        let waits = words(env, "event_wait_list", waits, waits_offset).read(count as usize)?;
        let event = words(env, "event", event, event_offset).written(1)?;
        let errcode = Pointer::new(env, "errcode_ret", errcode, errcode_offset, true, Some(Class::Int)).status()?;
        let address = call::clEnqueueMapBuffer(
            queue.to_c(), buffer.to_c(), blocking.to_c(), flags.to_c(), offset.to_c(), size,
            count, waits.pointer, event.pointer, errcode.pointer(),
        )?;
        over(env, address, size)
    }

    [CLImpl CLImpl11 CLImpl12 CLImpl20] clEnqueueMapImage0(
        env, queue: jlong, image: jlong, blocking: jint, flags: jlong,
        origin: jobject, origin_offset: jint, region: jobject, region_offset: jint,
        row_pitch: jobject, row_pitch_offset: jint, slice_pitch: jobject, slice_pitch_offset: jint,
        count: jint, waits: jobject, waits_offset: jint, event: jobject, event_offset: jint,
        errcode: jobject, errcode_offset: jint, _image_info: jlong, function: jlong,
    ) -> jobject, "clEnqueueMapImage" {
        adopt(function)?;
        let (queue, image, count): (_, _, cl_uint) = (queue.to_c(), image.to_c(), count.to_c());
        let words = |name, buffer, offset| Pointer::of_buffer(env, name, buffer, offset, Class::Long);
        let origin = words("origin", origin, origin_offset)?.read(3)?;
        let region = words("region", region, region_offset)?.read(3)?;
        let row_pitch = words("row_pitch", row_pitch, row_pitch_offset)?.written(1)?;
        let slice_pitch = words("slice_pitch", slice_pitch, slice_pitch_offset)?.written(1)?;
        let waits = words("event_wait_list", waits, waits_offset)?.read(count as usize)?;
        let event = words("event", event, event_offset)?.written(1)?;
        let errcode = Pointer::of_buffer(env, "errcode_ret", errcode, errcode_offset, Class::Int)?.status()?;
        over_image(env, image, region.pointer, [row_pitch.pointer, slice_pitch.pointer], |row_pitch, slice_pitch| {
            call::clEnqueueMapImage(
                queue, image, blocking.to_c(), flags.to_c(), origin.pointer, region.pointer, row_pitch, slice_pitch,
                count, waits.pointer, event.pointer, errcode.pointer(),
            )
        })
    }

    [CLAbstractImpl CLImpl11 CLImpl12 CLImpl20] dispatch_1clEnqueueUnmapMemObject0(
        env, queue: jlong, mem: jlong, mapping: jobject, mapping_offset: jint,
        count: jint, waits: jobject, waits_offset: jint, event: jobject, event_offset: jint, function: jlong,
    ) -> jint, "clEnqueueUnmapMemObject" {
        adopt(function)?;
        let count: cl_uint = count.to_c();
        let mapping = Pointer::new(env, "mapped_ptr", mapping, mapping_offset, true, None);
        let waits = words(env, "event_wait_list", waits, waits_offset).read(count as usize)?;
        let event = words(env, "event", event, event_offset).written(1)?;
        let unmap = |address| {
            call::clEnqueueUnmapMemObject(queue.to_c(), mem.to_c(), address, count, waits.pointer, event.pointer)
        };
        // The position may point at the mapping, in the buffer of a `CL_MEM_USE_HOST_PTR` object. More often relative
        // puts have moved it. From the very end it could only point at a neighbouring mapping.
        let (start, address) = (mapping.start()?, mapping.address()?);
        if address != start && mapping.room()? > 0 {
            let status = unmap(address)?;
            if status != CL_INVALID_VALUE {
                return Ok(status);
            }
        }
        unmap(start)
    }

    [CLImpl20] dispatch_1clSVMAlloc1(
        env, context: jlong, flags: jlong, size: jlong, alignment: jint, function: jlong
    ) -> jobject, "clSVMAlloc" {
        adopt(function)?;
        let size: usize = size.to_c();
        let address = call::clSVMAlloc(context.to_c(), flags.to_c(), size, alignment.to_c())?;
        // More than a buffer holds is still of use to kernels.
        over(env, address, size.min(jint::MAX as usize))
    }

    [CLImpl20] dispatch_1clSVMFree1(
        env, context: jlong, memory: jobject, offset: jint, is_direct: jboolean, function: jlong
    ) -> (), "clSVMFree" {
        adopt(function)?;
        call::clSVMFree(context.to_c(), Pointer::new(env, "svm_pointer", memory, offset, is_direct, None).start()?)
    }
}
