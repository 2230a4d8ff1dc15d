//! The natives that take kernel source, or the name of a function.

use super::adopt;
use super::nio::Class;
use super::pointer::Pointer;
use crate::byte_buffers;
use crate::jvm::export::ToC;
use crate::jvm::sources::Sources;
use crate::jvm::strings::text_pointer;
use ferrocl_driver::{Error, call};
use jni_sys::{jboolean, jint, jlong, jobject};
use opencl_sys::cl_uint;

natives! {
    [CLAbstractImpl CLImpl11 CLImpl12 CLImpl20] dispatch_1clCreateProgramWithSource0(
        env, context: jlong, count: jint, strings: jobject, lengths: jobject, lengths_offset: jint,
        errcode: jobject, errcode_offset: jint, function: jlong,
    ) -> jlong, "clCreateProgramWithSource" {
        adopt(function)?;
        let count: cl_uint = count.to_c();
        let given = Pointer::new(env, "lengths", lengths, lengths_offset, true, Some(Class::Long))
            .read::<usize>(count as usize)?;
        let errcode = Pointer::new(env, "errcode_ret", errcode, errcode_offset, true, Some(Class::Int)).status()?;
        let given = |index| {
            if given.pointer.is_null() || index >= count as usize { 0 } else { given.pointer.add(index).read_unaligned() }
        };
        let sources = Sources::new(env, strings, given)?;
        if !strings.is_null() && sources.count() < count as usize {
            return Err(Error::invalid_value(format!("strings needs {count} elements, and has {}", sources.count())));
        }
        let (starts, lengths) = (sources.starts(), sources.lengths());
        Ok(call::clCreateProgramWithSource(context.to_c(), count, starts, lengths, errcode.pointer())? as jlong)
    }

    [CLAbstractImpl CLImpl11 CLImpl12 CLImpl20] dispatch_1clGetExtensionFunctionAddressStatic(
        env, name: jobject, function: jlong
    ) -> jlong, "clGetExtensionFunctionAddress" {
        adopt(function)?;
        env.c_string(name)?.map_or(Ok(0), |name| Ok(call::clGetExtensionFunctionAddress(name.as_ptr())? as jlong))
    }

    [CLImpl12 CLImpl20] dispatch_1clGetExtensionFunctionAddressForPlatform1(
        env, platform: jlong, name: jobject, offset: jint, is_direct: jboolean, function: jlong
    ) -> jobject, "clGetExtensionFunctionAddressForPlatform" {
        adopt(function)?;
        let name = Pointer::new(env, "func_name", name, offset, is_direct, Some(Class::Byte)).text()?;
        let address = call::clGetExtensionFunctionAddressForPlatform(platform.to_c(), text_pointer(&name))?;
        byte_buffers::over(env, address, 1)
    }
}
