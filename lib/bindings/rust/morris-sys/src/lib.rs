//! Raw declarations of libmorris, generated from its C headers, which document them.
//!
//! Most programs want the safe `morris` crate instead.
//!
//! ```
//! let version = unsafe { morris_sys::morris_version_number() };
//! assert_eq!(version / 10_000, morris_sys::MORRIS_VERSION_MAJOR);
//! ```

#![allow(non_camel_case_types)]

include!("bindings.rs");
