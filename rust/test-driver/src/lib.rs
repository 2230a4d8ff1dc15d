//! A layer of the OpenCL loader that lets tests watch, break and disguise the real driver. It is never shipped.
//!
//! Name the library in `OPENCL_LAYERS`, then steer it with the commands of [`control`]: from Java through
//! `org.ferrocl.testing.TestDriver`, or from any program through `FERROCL_TEST_DRIVER`.
//!
//! A call goes from [`entries`] through [`intercept`], [`posed`] and [`next`] to the real driver. Every `unsafe`
//! function here that bears an OpenCL name has that function's contract.

#![allow(non_snake_case)]

mod control;
mod faults;
mod function;
mod gl;
mod hollow;
mod info;
mod intercept;
mod java;
mod layer;
mod objects;
mod posed;
mod recording;
mod state;
mod unlisted;

/// The functions that the loader calls, and their descriptions.
#[allow(clippy::all, clippy::undocumented_unsafe_blocks)]
mod entries {
    use crate::function::{Call, Effect, Function, Kind, Pointee, Since};
    use crate::{intercept::intercept, posed};
    use opencl_sys::{cl_icd::cl_icd_dispatch, *};
    use std::ffi::{c_char, c_void};
    use std::mem::offset_of;

    include!(concat!(env!("OUT_DIR"), "/entries.rs"));
}

/// The functions of the layer below, which ends in the real driver.
#[allow(unused_variables, clippy::all, clippy::undocumented_unsafe_blocks)]
mod next {
    use crate::layer::below;
    use opencl_sys::{cl_icd::cl_icd_dispatch, *};
    use std::ffi::{c_char, c_void};
    use std::mem::{offset_of, transmute};

    include!(concat!(env!("OUT_DIR"), "/next.rs"));
}
