//! `org.ferrocl.lwjgl.Lwjgl`: binds the jar's OpenCL classes to this library, though the stock one is loaded.

use super::{generated, throw};
use ferrocl_driver::Error;
use jni_sys::{JNINativeMethod, jobject};

export! {
    Java_org_ferrocl_lwjgl_Lwjgl_classNames(env) -> jobject, "takeOverOpenCL" {
        env.new_string(generated::CLASSES)
    }

    Java_org_ferrocl_lwjgl_Lwjgl_bind(env, class: jobject, method: jobject, descriptor: jobject) -> (), "takeOverOpenCL" {
        let (name, signature) = (env.c_string(method)?.unwrap_or_default(), env.c_string(descriptor)?.unwrap_or_default());
        let function = name.to_str().ok().and_then(generated::address);
        let native = JNINativeMethod {
            name: name.as_ptr().cast_mut(),
            signature: signature.as_ptr().cast_mut(),
            fnPtr: function.ok_or_else(|| Error::invalid_value(format!("LWJGL 2.9.3 has no native method {:?}", &*name)))?,
        };
        jni!(env.RegisterNatives(class, &native, 1));
        env.check()
    }
}
