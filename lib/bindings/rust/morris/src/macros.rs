//! Macros for the patterns that recur in the C API.

/// An enumeration of the C API. A newer library may return values that it does not list.
macro_rules! c_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $code:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
            #[doc(hidden)]
            Unrecognized(i32),
        }

        impl $name {
            /// The value with this number in the C API; `None` if the number means "none".
            #[inline]
            pub fn from_code(code: i32) -> Option<Self> {
                match code {
                    $(morris_sys::$code => Some(Self::$variant),)*
                    other => (other != 0).then_some(Self::Unrecognized(other)),
                }
            }

            /// The value's number in the C API, which never changes.
            #[inline]
            pub fn code(self) -> i32 {
                match self {
                    $(Self::$variant => morris_sys::$code,)*
                    Self::Unrecognized(code) => code,
                }
            }
        }
    };
}

/// Makes a type with the field `raw` the owner of a handle.
///
/// The C API lets any thread use or free a handle, and any number of threads pass it as `const`.
/// Methods that call with a mutable pointer take `&mut self`, so the type is `Send` and `Sync`.
macro_rules! handle {
    ($name:ident, $free:ident) => {
        unsafe impl Send for $name {}
        unsafe impl Sync for $name {}

        impl Drop for $name {
            #[inline]
            fn drop(&mut self) {
                unsafe { morris_sys::$free(self.raw) }
            }
        }
    };
}

/// A C struct that starts with its size, with zero in the fields that are not given.
macro_rules! sized {
    ($name:ident $(, $field:ident: $value:expr)* $(,)?) => {{
        #[allow(clippy::needless_update, clippy::redundant_field_names)]
        morris_sys::$name {
            struct_size: std::mem::size_of::<morris_sys::$name>() as u32,
            $($field: $value,)*
            ..Default::default()
        }
    }};
}

/// The constructor of an options type, and a method to set each of the fields named.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// The defaults.
        pub fn new() -> Self {
            Self::default()
        }

        $(
            $(#[$doc])*
            #[must_use]
            #[inline]
            pub fn $field(mut self, $field: $type) -> Self {
                self.$field = $field.into();
                self
            }
        )*
    };
}

/// The method of an options type that takes the closure for a long call's progress.
macro_rules! progress_setter {
    ($lifetime:lifetime) => {
        /// Calls `report(done, total)` on this thread several times a second. If it returns
        /// `false`, the call fails with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
        #[must_use]
        pub fn progress(mut self, report: impl FnMut(u64, u64) -> bool + $lifetime) -> Self {
            self.progress = crate::callback::Progress::new(Box::new(report));
            self
        }
    };
}

/// Methods that each return the result of one C function on the handle `raw`.
macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $function:ident,)*) => {
        $(
            $(#[$doc])*
            #[inline]
            pub fn $name(&self) -> $type {
                unsafe { morris_sys::$function(self.raw) }
            }
        )*
    };
}

/// As `getters!`, for C functions that write a short text.
macro_rules! text_getters {
    ($($(#[$doc:meta])* $name:ident = $function:ident,)*) => {
        $(
            $(#[$doc])*
            #[inline]
            pub fn $name(&self) -> String {
                unsafe { crate::ffi::write_text(|buffer, size| morris_sys::$function(self.raw, buffer, size)) }
            }
        )*
    };
}

/// As `getters!`, for C functions that list items with the layout of `$item`. `$name` returns a new
/// vector, and `$name_into` refills the caller's.
macro_rules! list_getters {
    ($($(#[$doc:meta])* $name:ident, $name_into:ident: $item:ty = $function:ident,)*) => {
        $(
            $(#[$doc])*
            #[inline]
            pub fn $name(&self) -> Vec<$item> {
                unsafe { crate::ffi::read_list(|buffer, capacity| morris_sys::$function(self.raw, buffer, capacity)) }
            }

            #[doc = concat!("As [`", stringify!($name), "`](Self::", stringify!($name), "), but")]
            /// replaces the contents of `items`, and allocates only if that is too small.
            #[inline]
            pub fn $name_into(&self, items: &mut Vec<$item>) {
                unsafe {
                    crate::ffi::read_list_into(items, |buffer, capacity| {
                        morris_sys::$function(self.raw, buffer, capacity)
                    })
                }
            }
        )*
    };
}
