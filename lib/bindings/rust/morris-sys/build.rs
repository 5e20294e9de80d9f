//! Builds the C library from the sources beside this crate, or with the `system` feature finds the
//! installed one.

use std::env;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, exit};

type Result<T> = std::result::Result<T, String>;

const SOURCE_ADVICE: &str = "\
The morris crate compiles the libmorris C library. That requires GCC 16 or Clang 22 (set CC to
select one), CMake 4.4, pkg-config, libyaml, zstd and xxHash. On Debian the last four are

    sudo apt-get install pkg-config libyaml-dev libzstd-dev libxxhash-dev

To link an installed libmorris instead, enable the crate's `system` feature.";

const SYSTEM_ADVICE: &str = "\
The `system` feature requires pkg-config and an installed libmorris. In a checkout of libmorris, run

    ./dev build && sudo cmake --install build && sudo ldconfig

If the library is installed under another PREFIX, set PKG_CONFIG_PATH=PREFIX/lib/pkgconfig.";

/// Runs `command` and returns its standard output. The error holds all of its output.
fn run_command(command: &mut Command) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let output = command
        .output()
        .map_err(|error| format!("cannot run {program}: {error}"))?;
    if !output.status.success() {
        let text = [output.stdout, output.stderr].concat();
        return Err(String::from_utf8_lossy(&text).trim().into());
    }
    Ok(output.stdout)
}

/// The flags that pkg-config prints for `package`, with its backslash escapes removed.
fn query_pkg_config(options: &[&str], package: impl AsRef<OsStr>) -> Result<Vec<String>> {
    let program = env::var_os("PKG_CONFIG").unwrap_or_else(|| "pkg-config".into());
    let output = run_command(
        Command::new(program)
            .env("PKG_CONFIG_ALLOW_SYSTEM_LIBS", "1")
            .args(options)
            .arg(package),
    )?;
    let mut flags = vec![Vec::new()];
    let mut bytes = output.into_iter();
    while let Some(byte) = bytes.next() {
        let last_index = flags.len() - 1;
        match byte {
            b'\\' => flags[last_index].extend(bytes.next()),
            b' ' | b'\n' => flags.push(Vec::new()),
            _ => flags[last_index].push(byte),
        }
    }
    let decode = |flag: &Vec<u8>| String::from_utf8_lossy(flag).into_owned();
    Ok(flags.iter().map(decode).collect())
}

fn get_output_directory() -> Result<PathBuf> {
    Ok(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?.into())
}

/// Copies `library` into Cargo's output directory. `cargo run` and `cargo test` put only such
/// directories on the loader's path.
fn copy_into_output_directory(library: &Path) -> Result<()> {
    let directory = get_output_directory()?;
    let copy = directory.join(library.file_name().unwrap_or_default());
    fs::copy(library, copy).map_err(|error| format!("{}: {error}", library.display()))?;
    println!("cargo::rustc-link-search=native={}", directory.display());
    Ok(())
}

/// Links the archive in `directory`, and the dependencies that the pkg-config `package` lists.
fn link_static_library(directory: &Path, package: impl AsRef<OsStr>) -> Result<()> {
    copy_into_output_directory(&directory.join("libmorris.a"))?;
    println!("cargo::rustc-link-lib=static=morris");
    for flag in query_pkg_config(&["--static", "--libs"], package)? {
        if let Some(search_directory) = flag.strip_prefix("-L") {
            println!("cargo::rustc-link-search=native={search_directory}");
        } else if let Some(name) = flag.strip_prefix("-l").filter(|&name| name != "morris") {
            println!("cargo::rustc-link-lib={name}");
        }
    }
    Ok(())
}

/// Compiles the archive, optimized in every Cargo profile, and links it.
fn build_from_source() -> Result<()> {
    let source_directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../..");
    // Cargo's own output can be under lib/bindings, so `lib` is watched entry by entry.
    let entries = fs::read_dir(source_directory.join("lib"))
        .map_err(|error| format!("the C sources are not beside this crate: {error}"))?;
    let inputs = ["CMakeLists.txt", "include"].map(|name| source_directory.join(name));
    for path in entries.flatten().map(|entry| entry.path()).chain(inputs) {
        if !path.ends_with("bindings") {
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
    let build_directory = get_output_directory()?.join("build");
    let result = run_command(
        Command::new("cmake")
            .arg("-S")
            .arg(&source_directory)
            .arg("-B")
            .arg(&build_directory)
            .args(["-DMORRIS_BUILD_EXAMPLES=OFF", "-DMORRIS_BUILD_TESTS=OFF"])
            .args(["-DCMAKE_BUILD_TYPE=Release", "--log-level=WARNING"]),
    );
    // CMake caches the compiler that it rejected, which would override a corrected CC.
    result.inspect_err(|_| drop(fs::remove_dir_all(&build_directory)))?;
    run_command(
        Command::new("cmake")
            .arg("--build")
            .arg(&build_directory)
            .args(["--target", "morris_static", "--parallel"])
            .args(env::var_os("NUM_JOBS")),
    )?;
    let library_directory = build_directory.join("lib");
    link_static_library(&library_directory, library_directory.join("morris.pc"))
}

fn link_installed_library() -> Result<()> {
    const MAJOR_VERSION: &str = env!("CARGO_PKG_VERSION_MAJOR");
    let package = format!(
        "morris >= {MAJOR_VERSION}.{}",
        env!("CARGO_PKG_VERSION_MINOR")
    );
    let flags = query_pkg_config(&["--libs-only-L"], &package)?;
    let directory = flags.iter().find_map(|flag| flag.strip_prefix("-L"));
    let directory = Path::new(directory.ok_or("morris.pc names no library directory")?);
    let shared_library = directory.join("libmorris.so");
    if cfg!(feature = "static") || !shared_library.exists() {
        println!(
            "cargo::rerun-if-changed={}/libmorris.a",
            directory.display()
        );
        return link_static_library(directory, package);
    }
    println!("cargo::rerun-if-changed={}", shared_library.display());
    copy_into_output_directory(&shared_library)?;
    copy_into_output_directory(&directory.join(format!("libmorris.so.{MAJOR_VERSION}")))?;
    println!("cargo::rustc-link-lib=dylib=morris");
    Ok(())
}

fn main() {
    for variable in ["CC", "PKG_CONFIG", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    let (result, advice) = if cfg!(feature = "system") {
        (link_installed_library(), SYSTEM_ADVICE)
    } else {
        (build_from_source(), SOURCE_ADVICE)
    };
    if let Err(reason) = result {
        eprintln!("{reason}\n\n{advice}");
        exit(1);
    }
}
