use ferrocl_codegen::{core, write_for_crate};

fn main() {
    write_for_crate("core.rs", &core::exports());
}
