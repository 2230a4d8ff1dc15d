//! Sources, binaries and header names. C takes each as a list of addresses, which the jar leaves to us to make.

use super::{callbacks, pointer, throw};
use crate::jvm::export::ToC;
use crate::jvm::{Env, buffer};
use ferrocl_driver::{Error, Result, call, query};
use jni_sys::{jint, jlong, jobject};
use opencl_sys::{CL_PROGRAM_BINARIES, CL_PROGRAM_BINARY_SIZES, cl_int};
use std::ffi::{CStr, c_void};

const EMPTY: *mut c_void = c"".as_ptr().cast_mut().cast();

/// Blocks of memory.
struct Pieces {
    starts: Vec<*mut c_void>,
    lengths: Vec<usize>,
}

impl FromIterator<(*mut c_void, usize)> for Pieces {
    fn from_iter<I: IntoIterator<Item = (*mut c_void, usize)>>(pieces: I) -> Self {
        let (starts, lengths) = pieces.into_iter().unzip();
        Self { starts, lengths }
    }
}

impl Pieces {
    fn one(start: jlong, length: jlong) -> Self {
        Self::from_iter([(start.to_c(), length.to_c())])
    }

    /// Blocks that follow one another. `lengths` has `count` sizes.
    unsafe fn packed(start: jlong, lengths: jlong, count: usize) -> Self {
        let mut next: *mut c_void = start.to_c();
        // SAFETY: as the caller promises.
        let pieces = unsafe { sizes(lengths, count) }.into_iter().map(|length| {
            let start = next;
            next = next.wrapping_byte_add(length);
            (start, length)
        });
        pieces.collect()
    }

    /// The first `count` buffers of a `ByteBuffer[]`, each whole: the stock native ignores their positions.
    unsafe fn of_buffers(env: Env, array: jobject, count: usize) -> Result<Self> {
        // SAFETY: the elements are buffers or null.
        let buffers = unsafe {
            env.map_objects(array, |it| {
                Ok((!it.is_null()).then(|| (buffer::address(env, it), buffer::capacity(env, it))))
            })
        }?;
        let direct = |index: usize| match buffers.get(index) {
            Some(&Some((start, length))) if !start.is_null() || length == 0 => Ok((start, length)),
            Some(_) => Err(Error::invalid_value(format!("buffer {index} of the array is not direct"))),
            None => Err(Error::invalid_value(format!("the call needs {count} buffers, and got {}", buffers.len()))),
        };
        (0..count).map(direct).collect()
    }

    /// Turns each piece of length 0, which to OpenCL would be a C string, into an empty one.
    fn terminating_the_empty(mut self) -> Self {
        for (start, _) in self.starts.iter_mut().zip(&self.lengths).filter(|(_, length)| **length == 0) {
            *start = EMPTY;
        }
        self
    }

    /// Drops each byte order mark, which not every compiler skips. Of one in a string, the jar keeps only the low byte.
    unsafe fn without_marks(mut self) -> Self {
        for (start, length) in self.starts.iter_mut().zip(&mut self.lengths).filter(|(_, length)| **length > 0) {
            // SAFETY: the piece has that many bytes.
            let bytes = unsafe { std::slice::from_raw_parts(start.cast::<u8>(), *length) };
            if let Some(rest) = bytes.strip_prefix("\u{FEFF}".as_bytes()).or_else(|| bytes.strip_prefix(&[0xFF])) {
                (*start, *length) = (if rest.is_empty() { EMPTY } else { rest.as_ptr().cast_mut().cast() }, rest.len());
            }
        }
        self
    }

    /// What each piece holds before its first NUL, or before its end.
    unsafe fn texts(&self) -> impl Iterator<Item = &[u8]> {
        self.starts.iter().zip(&self.lengths).map(|(start, &length)| {
            // SAFETY: the piece has that many bytes.
            let bytes = if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start.cast(), length) } };
            CStr::from_bytes_until_nul(bytes).map_or(bytes, CStr::to_bytes)
        })
    }

    fn count(&self) -> u32 {
        self.starts.len() as u32
    }
}

unsafe fn sizes(address: jlong, count: usize) -> Vec<usize> {
    // SAFETY: the caller vouches for that many sizes. A program's own may lie at any address.
    (0..count).map(|index| unsafe { pointer::<usize>(address).add(index).read_unaligned() }).collect()
}

fn length(count: jint) -> usize {
    count.max(0) as usize
}

unsafe fn with_source(context: jlong, sources: Pieces, errcode: jlong) -> Result<jlong> {
    // SAFETY: each source has its length.
    let sources = unsafe { sources.without_marks() };
    let (starts, lengths) = (sources.starts.as_ptr(), sources.lengths.as_ptr());
    // SAFETY: the lists are as long as the count, and the rest is the jar's own.
    Ok(unsafe { call::clCreateProgramWithSource(context.to_c(), sources.count(), starts, lengths, pointer(errcode)) }?
        as jlong)
}

unsafe fn with_binaries(
    context: jlong,
    devices: jlong,
    binaries: &Pieces,
    statuses: jlong,
    errcode: jlong,
) -> Result<jlong> {
    let (count, lengths, starts) = (binaries.count(), binaries.lengths.as_ptr(), binaries.starts.as_ptr());
    let (devices, statuses, errcode) = (pointer(devices), pointer(statuses), pointer(errcode));
    // SAFETY: the lists are as long as the count, and the rest is the jar's own.
    Ok(unsafe { call::clCreateProgramWithBinary(context.to_c(), count, devices, lengths, starts, statuses, errcode) }?
        as jlong)
}

/// Has the driver write a program's binaries, which it does without asking how much room there is.
unsafe fn fetch_binaries(program: jlong, mut places: Pieces, size_ret: jlong) -> Result<cl_int> {
    // SAFETY: the program is live, and each place is checked to have room for its binary.
    unsafe {
        let info = |name, room, place, size| call::clGetProgramInfo(program.to_c(), name, room, place, size);
        let sizes = match query::sizes(|room, place, size| info(CL_PROGRAM_BINARY_SIZES, room, place, size)) {
            Err(error) if error.reason().is_none() => return Ok(error.status()),
            sizes => sizes?,
        };
        if let Some((size, room)) = sizes.iter().zip(&places.lengths).find(|(size, room)| size > room) {
            return Err(Error::invalid_value(format!("a binary has {size} bytes, and its buffer has room for {room}")));
        }
        info(CL_PROGRAM_BINARIES, size_of_val(&*places.starts), places.starts.as_mut_ptr().cast(), pointer(size_ret))
    }
}

/// The three forms of `nclCompileProgram` differ in how `names` leads to `count` C strings.
macro_rules! compile {
    ($symbol:ident, |$env:ident, $names:ident: $type:ty, $count:ident| $strings:expr) => {
        export! {
            $symbol(
                $env, program: jlong, device_count: jint, devices: jlong, options: jlong, header_count: jint, headers: jlong,
                $names: $type, _callback: jlong, token: jlong, _function: jlong,
            ) -> jint, "clCompileProgram" {
                let $count = length(header_count);
                let strings: Vec<Vec<u8>> = $strings;
                let names: Vec<*mut c_void> = strings.iter().map(|name| name.as_ptr().cast_mut().cast()).collect();
                let (headers, names) = if names.is_empty() { (0, std::ptr::null()) } else { (headers, names.as_ptr()) };
                callbacks::build($env, program.to_c(), token, |callback, data| {
                    call::clCompileProgram(
                        program.to_c(), device_count.to_c(), pointer(devices), pointer(options), header_count.to_c(),
                        pointer(headers), names, callback, data,
                    )
                })
            }
        }
    };
}

/// Copies of `count` C strings that follow one another.
unsafe fn packed_strings(start: jlong, count: usize) -> Vec<Vec<u8>> {
    let mut next = pointer(start);
    let copy = || {
        // SAFETY: the jar has counted the NULs.
        let string = unsafe { CStr::from_ptr(next) }.to_bytes_with_nul();
        next = next.wrapping_add(string.len());
        string.to_vec()
    };
    std::iter::repeat_with(copy).take(count).collect()
}

compile!(Java_org_lwjgl_opencl_CL12_nclCompileProgram, |env, names: jlong, count| packed_strings(names, count));
compile!(Java_org_lwjgl_opencl_CL12_nclCompileProgramMulti, |env, names: jlong, count| packed_strings(names, count));
compile!(Java_org_lwjgl_opencl_CL12_nclCompileProgram3, |env, names: jobject, count| {
    Pieces::of_buffers(env, names, count)?.texts().map(|name| [name, b"\0"].concat()).collect()
});

export! {
    /// One source, with its length by value.
    Java_org_lwjgl_opencl_CL10_nclCreateProgramWithSource(
        env, context: jlong, _one: jint, source: jlong, length: jlong, errcode: jlong, _function: jlong,
    ) -> jlong, "clCreateProgramWithSource" {
        with_source(context, Pieces::one(source, length).terminating_the_empty(), errcode)
    }

    /// The program's own lengths, where 0 may well mean a C string.
    Java_org_lwjgl_opencl_CL10_nclCreateProgramWithSource2(
        env, context: jlong, count: jint, sources: jlong, lengths: jlong, errcode: jlong, _function: jlong,
    ) -> jlong, "clCreateProgramWithSource" {
        with_source(context, Pieces::packed(sources, lengths, length(count)), errcode)
    }

    /// The lengths are what remains in each buffer. Nothing remains in one that was filled and not flipped.
    Java_org_lwjgl_opencl_CL10_nclCreateProgramWithSource3(
        env, context: jlong, count: jint, sources: jobject, lengths: jlong, errcode: jlong, _function: jlong,
    ) -> jlong, "clCreateProgramWithSource" {
        let buffers = Pieces::of_buffers(env, sources, length(count))?;
        let lengths = (sizes(lengths, length(count)).into_iter().zip(buffers.texts()))
            .map(|(remaining, text)| if remaining == 0 { text.len() } else { remaining })
            .collect();
        with_source(context, Pieces { lengths, ..buffers }.terminating_the_empty(), errcode)
    }

    /// Strings that the jar has packed.
    Java_org_lwjgl_opencl_CL10_nclCreateProgramWithSource4(
        env, context: jlong, count: jint, sources: jlong, lengths: jlong, errcode: jlong, _function: jlong,
    ) -> jlong, "clCreateProgramWithSource" {
        with_source(context, Pieces::packed(sources, lengths, length(count)).terminating_the_empty(), errcode)
    }

    /// One binary, with its device and its length by value.
    Java_org_lwjgl_opencl_CL10_nclCreateProgramWithBinary(
        env, context: jlong, _one: jint, device: jlong, length: jlong, binary: jlong, status: jlong, errcode: jlong,
        _function: jlong,
    ) -> jlong, "clCreateProgramWithBinary" {
        with_binaries(context, &raw const device as jlong, &Pieces::one(binary, length), status, errcode)
    }

    Java_org_lwjgl_opencl_CL10_nclCreateProgramWithBinary2(
        env, context: jlong, count: jint, devices: jlong, lengths: jlong, binaries: jlong, statuses: jlong, errcode: jlong,
        _function: jlong,
    ) -> jlong, "clCreateProgramWithBinary" {
        with_binaries(context, devices, &Pieces::packed(binaries, lengths, length(count)), statuses, errcode)
    }

    Java_org_lwjgl_opencl_CL10_nclCreateProgramWithBinary3(
        env, context: jlong, count: jint, devices: jlong, lengths: jlong, binaries: jobject, statuses: jlong, errcode: jlong,
        _function: jlong,
    ) -> jlong, "clCreateProgramWithBinary" {
        let binaries = Pieces { lengths: sizes(lengths, length(count)), ..Pieces::of_buffers(env, binaries, length(count))? };
        with_binaries(context, devices, &binaries, statuses, errcode)
    }

    /// The binaries, one after another in one buffer.
    Java_org_lwjgl_opencl_CL10_nclGetProgramInfo2(
        env, program: jlong, _name: jint, count: jlong, lengths: jlong, binaries: jlong, size_ret: jlong, _function: jlong,
    ) -> jint, "clGetProgramInfo" {
        fetch_binaries(program, Pieces::packed(binaries, lengths, count.to_c()), size_ret)
    }

    /// The binaries, each in a buffer of its own.
    Java_org_lwjgl_opencl_CL10_nclGetProgramInfo3(
        env, program: jlong, _name: jint, count: jlong, binaries: jobject, size_ret: jlong, _function: jlong,
    ) -> jint, "clGetProgramInfo" {
        fetch_binaries(program, Pieces::of_buffers(env, binaries, count.to_c())?, size_ret)
    }
}
