//! Java code as a command. It runs on the driver's thread, since the command ends when it returns.

use super::{handlers, pointer, throw, tokens};
use crate::byte_buffers;
use crate::jvm::export::ToC;
use crate::jvm::listener::upcall;
use crate::jvm::{Env, buffer};
use ferrocl_driver::{Error, Result, call, info, notify, sys};
use jni_sys::{jint, jlong, jobject, jsize, jvalue};
use opencl_sys::{CL_COMPLETE, CL_MEM_SIZE, CL_SUCCESS, cl_event, cl_mem};
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Arc;

/// How the jar packs the arguments: a token of 8 bytes, a count of 4, and for each memory object a size of 4 and a gap.
const HEADER: usize = 12;
const ENTRY: usize = 4 + size_of::<usize>();

/// What the driver gets instead, aligned. The first slot holds the count and the token, and each other one a size and a
/// memory object, for which the driver puts the address of its memory.
#[derive(Clone, Copy)]
#[repr(C)]
struct Slot {
    number: usize,
    pointer: *mut c_void,
}

unsafe extern "system" fn run(slots: *const Slot) {
    // SAFETY: the driver passes its copy of the slots, which need not be aligned, with addresses that hold until we return.
    unsafe {
        let slot = |index| slots.add(index).read_unaligned();
        let Slot { number: count, pointer: token } = slot(0);
        let Some(kernel) = tokens::take(token as jlong) else { return };
        upcall(|env| {
            let memory = if count == 0 { null_mut() } else { views(env, (1..=count).map(slot).collect())? };
            handlers::NATIVE_KERNEL.call(env, &kernel, &[jvalue { l: memory }]);
            // A buffer that the kernel has kept must not reach memory that the driver may now move.
            let thrown = jni!(env.ExceptionOccurred());
            jni!(env.ExceptionClear());
            env.map_objects(memory, |view| Ok((!view.is_null()).then(|| buffer::empty(env, view))))?;
            if !thrown.is_null() {
                jni!(env.Throw(thrown));
            }
            Ok(())
        });
    }
}

/// A `ByteBuffer[]` over the slots' memory, in the host's byte order.
unsafe fn views(env: Env, slots: Vec<Slot>) -> Result<jobject> {
    let lacking = || Error::invalid_value("the JVM has no room for the arguments of a native kernel");
    let class = env.class(c"java/nio/ByteBuffer").ok_or_else(lacking)?;
    let native =
        env.get_static(c"java/nio/ByteOrder", c"nativeOrder", c"()Ljava/nio/ByteOrder;").ok_or_else(lacking)?;
    // SAFETY: each slot's memory has its size, the method is `ByteBuffer`'s, and each index lies inside the array.
    unsafe {
        let order = env.method(class, c"order", c"(Ljava/nio/ByteOrder;)Ljava/nio/ByteBuffer;").ok_or_else(lacking)?;
        let array = jni!(env.NewObjectArray(slots.len() as jsize, class, null_mut()));
        env.check()?;
        for (index, slot) in slots.into_iter().enumerate().filter(|(_, slot)| !slot.pointer.is_null()) {
            env.in_frame(|| {
                let view = byte_buffers::over(env, slot.pointer, slot.number)?;
                jni!(env.CallObjectMethodA(view, order, &jvalue { l: native }));
                env.check().map(|()| jni!(env.SetObjectArrayElement(array, index as jsize, view)))
            })?;
        }
        Ok(array)
    }
}

/// The handles of a `CLMem[]`.
unsafe fn handles(env: Env, objects: jobject) -> Result<Vec<cl_mem>> {
    // SAFETY: the elements are null or `CLMem`s, whose method throws if they were released.
    unsafe {
        env.map_objects(objects, |object| {
            let getter = (!object.is_null()).then(|| env.method_of(object, c"getPointer", c"()J")).flatten();
            let getter = getter.ok_or_else(|| Error::invalid_value("a memory object is null"))?;
            let handle = jni!(env.CallLongMethodA(object, getter, null()));
            env.check().map(|()| handle.to_c())
        })
    }
}

/// Refuses a size that would let the kernel write past the memory object.
unsafe fn slot(mem: cl_mem, wanted: u32) -> Result<Slot> {
    // SAFETY: the memory object is live.
    let (wanted, size) = (wanted as usize, unsafe { info!(clGetMemObjectInfo(mem, CL_MEM_SIZE) as usize) }?);
    if wanted > size {
        return Err(Error::invalid_value(format!(
            "the kernel asks for {wanted} bytes of a memory object that has {size}"
        )));
    }
    byte_buffers::require_fit(wanted).map(|()| Slot { number: wanted, pointer: mem })
}

export! {
    Java_org_lwjgl_opencl_CL10_nclEnqueueNativeKernel(
        env, queue: jlong, _trampoline: jlong, packed: jlong, _packed_size: jlong, _count: jint, objects: jobject,
        wait_count: jint, waits: jlong, event: jlong, _function: jlong,
    ) -> jint, "clEnqueueNativeKernel" {
        handlers::NATIVE_KERNEL.prepare(env)?;
        let (token, mems) = (pointer::<jlong>(packed).read_unaligned(), handles(env, objects)?);
        let mut slots = vec![Slot { number: mems.len(), pointer: token.to_c() }];
        for (index, mem) in mems.iter().enumerate() {
            slots.push(slot(*mem, pointer::<u32>(packed).byte_add(HEADER + index * ENTRY).read_unaligned())?);
        }
        let block = slots.as_mut_ptr();
        let places: Vec<*mut c_void> = (1..slots.len()).map(|index| (&raw mut (*block.add(index)).pointer).cast()).collect();
        let (list, places) = if mems.is_empty() { (null(), null()) } else { (mems.as_ptr(), places.as_ptr()) };

        let mut own_event: cl_event = null_mut();
        let done = if event == 0 { &raw mut own_event } else { pointer(event) };
        let status = call::clEnqueueNativeKernel(
            queue.to_c(), run as *mut c_void, block.cast(), size_of::<Slot>() * slots.len(), mems.len() as u32, list, places,
            wait_count.to_c(), pointer(waits), done,
        )?;
        // A kernel whose command is cancelled never runs, and must be let go all the same.
        if status == CL_SUCCESS {
            _ = notify::on_event(done.read_unaligned(), CL_COMPLETE, Arc::new(move |_| drop(tokens::take(token))));
        }
        if !own_event.is_null() {
            sys::clReleaseEvent(own_event);
        }
        Ok(status)
    }
}
