//! `ferrocl-codegen <core|jocl> <folder>` writes a Gradle project's generated Java.

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    panic!("usage: ferrocl-codegen <core|jocl> <folder>, not {arguments:?}");
}
