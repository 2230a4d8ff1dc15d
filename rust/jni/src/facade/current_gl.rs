//! `org.ferrocl.CurrentGl`.

use super::throw;
use ferrocl_driver::current_gl;
use jni_sys::{jlong, jobject};

export! {
    Java_org_ferrocl_CurrentGl_properties(env) -> jobject, "properties" {
        env.new_array(&current_gl::properties().into_iter().map(|word| word as jlong).collect::<Vec<_>>())
    }
}
