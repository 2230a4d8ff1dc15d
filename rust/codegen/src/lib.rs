//! The table of OpenCL entry points, and the Rust and Java that derive from it.
//!
//! Build scripts call this library for Rust; Gradle runs the binary for Java. A mistake in the table is a panic, which
//! fails the build.

pub mod c;
pub mod core;
pub mod driver;
pub mod jocl;
pub mod lwjgl;
pub mod table;

use std::path::Path;

/// The items, with commas between them.
pub fn join(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// `CreateImage2D` as `create_image2d`, and `EnqueueSVMMemcpy` as `enqueue_svm_memcpy`.
pub fn snake_case(name: &str) -> String {
    let letters: Vec<char> = name.replace("IDs", "Ids").chars().collect();
    let mut snake = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let starts_word = at > 0
            && letter.is_uppercase()
            && (letters[at - 1].is_lowercase() || letters.get(at + 1).is_some_and(|next| next.is_lowercase()));
        if starts_word {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// Writes a generated file below `folder`.
pub fn write(folder: impl AsRef<Path>, file: &str, text: &str) {
    let path = folder.as_ref().join(file);
    std::fs::create_dir_all(path.parent().expect("a file is in a folder"))
        .and_then(|()| std::fs::write(&path, text))
        .unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
}

/// Writes a file for a build script's crate to `include!`.
pub fn write_for_crate(file: &str, text: &str) {
    println!("cargo::rerun-if-changed=build.rs");
    write(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR for build scripts"), file, text);
}

/// The type of `jni_sys` that stands for a Java type.
pub fn jni_type(java: &str) -> &'static str {
    match java {
        "void" => "()",
        "boolean" => "jboolean",
        "int" => "jint",
        "long" => "jlong",
        _ => "jobject",
    }
}
