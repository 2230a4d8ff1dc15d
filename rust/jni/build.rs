use ferrocl_codegen::{core, jocl, lwjgl, write_for_crate};

fn main() {
    write_for_crate("core.rs", &core::exports());
    write_for_crate("jocl.rs", &jocl::exports());
    write_for_crate("lwjgl.rs", &lwjgl::exports());
}
