use ferrocl_codegen::{driver, write_for_crate};

fn main() {
    write_for_crate("sys.rs", &driver::sys());
    write_for_crate("call.rs", &driver::call());
}
