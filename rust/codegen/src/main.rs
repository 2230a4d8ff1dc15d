//! `ferrocl-codegen <core|jocl> <folder>` writes a Gradle project's generated Java.

use ferrocl_codegen::{core, jocl, write};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["core", folder] => write(folder, "org/ferrocl/Cl.java", &core::java()),
        ["jocl", folder] => jocl::write_java(folder.as_ref()),
        _ => panic!("usage: ferrocl-codegen <core|jocl> <folder>, not {arguments:?}"),
    }
}
