//! `org.ferrocl.Native`: creating and building programs.

use super::{check, created, listening, throw};
use crate::jvm::arrays::{Element, Handles};
use crate::jvm::export::ToC;
use crate::jvm::sources::Sources;
use crate::jvm::strings::text_pointer;
use ferrocl_driver::{Error, Result, call, notify, query};
use jni_sys::{jint, jlong, jobject, jsize};
use opencl_sys::{CL_PROGRAM_BINARIES, CL_PROGRAM_BINARY_SIZES, cl_program};
use std::ptr::{null, null_mut};

fn require_as_many(what: &str, count: usize, handles: &Handles) -> Result<()> {
    match handles.count() as usize {
        needed if needed == count => Ok(()),
        needed => Err(Error::invalid_value(format!("the call needs {needed} {what}, and got {count}"))),
    }
}

unsafe fn binaries(program: cl_program) -> Result<Vec<Vec<u8>>> {
    // SAFETY: the program is live. Each binary has the size that the driver gave for it.
    unsafe {
        let info = |name, room, place, size| call::clGetProgramInfo(program, name, room, place, size);
        let sizes = query::sizes(|room, place, size| info(CL_PROGRAM_BINARY_SIZES, room, place, size))?;
        let mut binaries: Vec<Vec<u8>> = sizes.into_iter().map(|size| vec![0; size]).collect();
        if binaries.iter().any(|binary| !binary.is_empty()) {
            let place = |binary: &mut Vec<u8>| if binary.is_empty() { null_mut() } else { binary.as_mut_ptr() };
            let mut places: Vec<*mut u8> = binaries.iter_mut().map(place).collect();
            check(info(CL_PROGRAM_BINARIES, size_of_val(&*places), places.as_mut_ptr().cast(), null_mut())?)?;
        }
        Ok(binaries)
    }
}

export! {
    Java_org_ferrocl_Native_createProgram(env, context: jlong, sources: jobject) -> jlong, "clCreateProgramWithSource" {
        let sources = Sources::new(env, sources, |_| 0)?;
        if sources.has_null() {
            return Err(Error::invalid_value("a source is null"));
        }
        let (context, count) = (context.to_c(), sources.count() as u32);
        created(|status| call::clCreateProgramWithSource(context, count, sources.starts(), sources.lengths(), status))
    }

    Java_org_ferrocl_Native_createProgramWithBinaries(
        env, context: jlong, devices: jobject, binaries: jobject
    ) -> jlong, "clCreateProgramWithBinary" {
        let devices = Handles::new(env, devices);
        let binaries = env.map_objects(binaries, |binary| Ok(env.elements::<u8>(binary)))?;
        require_as_many("binaries", binaries.len(), &devices)?;
        let lengths: Vec<usize> = binaries.iter().map(Vec::len).collect();
        let pointers: Vec<*const u8> = binaries.iter().map(Vec::as_ptr).collect();
        let (context, lengths, pointers) = (context.to_c(), lengths.as_ptr(), pointers.as_ptr().cast());
        created(|status| {
            let (count, devices) = (devices.count(), devices.as_ptr());
            call::clCreateProgramWithBinary(context, count, devices, lengths, pointers, null_mut(), status)
        })
    }

    Java_org_ferrocl_Native_programBinaries(env, program: jlong) -> jobject, "clGetProgramInfo" {
        let binaries = binaries(program.to_c())?;
        let class = jni!(env.GetObjectClass(env.new_array::<u8>(&[])?));
        let arrays = jni!(env.NewObjectArray(binaries.len() as jsize, class, null_mut()));
        for (index, binary) in (0..).zip(&binaries) {
            env.check()?;
            env.in_frame(|| env.new_array(binary).map(|array| jni!(env.SetObjectArrayElement(arrays, index, array))))?;
        }
        Ok(arrays)
    }

    Java_org_ferrocl_Native_build(
        env, program: jlong, devices: jobject, options: jobject, finished: jobject
    ) -> (), "clBuildProgram" {
        let (program, devices, options) = (program.to_c(), Handles::new(env, devices), env.c_string(options)?);
        let (_, status) = notify::with_build_listener(listening(env, finished)?, |callback, data| {
            call::clBuildProgram(program, devices.count(), devices.as_ptr(), text_pointer(&options), callback, data)
                .map(|status| (program, status))
        })?;
        check(status)
    }

    Java_org_ferrocl_Native_compile(
        env, program: jlong, devices: jobject, options: jobject, headers: jobject, names: jobject
    ) -> (), "clCompileProgram" {
        let (devices, headers) = (Handles::new(env, devices), Handles::new(env, headers));
        let options = env.c_string(options)?;
        let no_name = || Error::invalid_value("a header's name is null");
        let names = env.map_objects(names, |name| env.c_string(name)?.ok_or_else(no_name))?;
        require_as_many("header names", names.len(), &headers)?;
        let pointers: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
        check(call::clCompileProgram(
            program.to_c(),
            devices.count(),
            devices.as_ptr(),
            text_pointer(&options),
            headers.count(),
            headers.as_ptr(),
            if pointers.is_empty() { null() } else { pointers.as_ptr().cast() },
            None,
            null_mut(),
        )?)
    }

    Java_org_ferrocl_Native_link(
        env, context: jlong, devices: jobject, options: jobject, programs: jobject, linked: jobject
    ) -> jint, "clLinkProgram" {
        let (devices, programs) = (Handles::new(env, devices), Handles::new(env, programs));
        let options = env.c_string(options)?;
        let mut status = 0;
        let program = call::clLinkProgram(
            context.to_c(),
            devices.count(),
            devices.as_ptr(),
            text_pointer(&options),
            programs.count(),
            programs.as_ptr(),
            None,
            null_mut(),
            &mut status,
        )?;
        jlong::set(env, linked, &[program as jlong]);
        Ok(status)
    }
}
