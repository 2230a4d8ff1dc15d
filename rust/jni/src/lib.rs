//! The JNI library, and the only code that knows the JVM. [`jvm`] has what all exports share.
//!
//! # Safety
//! Unless it says otherwise, an `unsafe fn` here takes references that are live on the calling thread, and are of the
//! Java types that its names and documentation give.

#![allow(non_snake_case, reason = "JNI names the exports")]

#[macro_use]
mod jvm;
mod byte_buffers;
mod facade;
mod jocl;
mod lwjgl;
mod start;
