//! The C API's conventions for text, lists and handles, as Rust values.
//!
//! The C library checks every number that it is given and accepts NULL, so the `unsafe` blocks of
//! this crate only promise that handles are alive and that buffers have the size stated.

use crate::error::{Error, ErrorKind, Result};
use std::ffi::c_char;
use std::ffi::{CStr, CString};
use std::fmt;
use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::ops::Deref;
use std::path::Path;
use std::ptr;

/// Enough for most lists and texts, so that one C call suffices.
const INITIAL_CAPACITY: usize = 120;

/// Text that the library keeps valid for `'a`; `None` for NULL. The library only returns UTF-8.
pub(crate) unsafe fn borrow_str<'a>(text: *const c_char) -> Option<&'a str> {
    if text.is_null() {
        return None;
    }
    unsafe { CStr::from_ptr(text) }.to_str().ok()
}

/// The `count` texts that `text(0)`, `text(1)` and so on return, valid for `'a`.
pub(crate) unsafe fn borrow_strings<'a>(
    count: usize,
    text: impl Fn(usize) -> *const c_char,
) -> impl ExactSizeIterator<Item = &'a str> {
    (0..count).map(move |index| unsafe { borrow_str(text(index)) }.unwrap_or_default())
}

/// Refills `items` by `list(array, capacity)`, which returns its full count and stores what fits.
///
/// `C` must have the layout of `T`, and every value stored must be a valid `T`.
#[inline]
pub(crate) unsafe fn read_list_into<T, C>(
    items: &mut Vec<T>,
    list: impl Fn(*mut C, usize) -> usize,
) {
    items.clear();
    let mut count = list(items.as_mut_ptr().cast(), items.capacity());
    while count > items.capacity() {
        // The library lists faster with spare capacity.
        items.reserve(count + INITIAL_CAPACITY);
        count = list(items.as_mut_ptr().cast(), items.capacity());
    }
    unsafe { items.set_len(count) }
}

/// As [`read_list_into`], for a new vector.
#[inline]
pub(crate) unsafe fn read_list<T, C>(list: impl Fn(*mut C, usize) -> usize) -> Vec<T> {
    let mut items = Vec::with_capacity(INITIAL_CAPACITY);
    unsafe { read_list_into(&mut items, list) };
    items
}

/// What `write(buffer, size)` writes in the manner of `snprintf`, in the memory of `bytes`.
#[inline]
pub(crate) unsafe fn write_bytes(
    mut bytes: Vec<u8>,
    write: impl Fn(*mut c_char, usize) -> usize,
) -> Vec<u8> {
    unsafe { read_list_into(&mut bytes, |buffer, size| write(buffer, size) + 1) };
    bytes.pop();
    bytes
}

#[inline]
pub(crate) fn decode_lossy(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// As [`write_bytes`], for short text.
#[inline]
pub(crate) unsafe fn write_text(write: impl Fn(*mut c_char, usize) -> usize) -> String {
    decode_lossy(unsafe { write_bytes(Vec::with_capacity(INITIAL_CAPACITY), write) })
}

/// As [`write_bytes`], for a turn or a position. Those are ASCII, so they need no check.
#[inline]
pub(crate) unsafe fn write_notation_into(
    text: &mut String,
    write: impl Fn(*mut c_char, usize) -> usize,
) {
    *text = unsafe {
        String::from_utf8_unchecked(write_bytes(std::mem::take(text).into_bytes(), write))
    };
}

/// As [`write_notation_into`], for a new string.
#[inline]
pub(crate) unsafe fn write_notation(write: impl Fn(*mut c_char, usize) -> usize) -> String {
    let mut text = String::with_capacity(INITIAL_CAPACITY);
    unsafe { write_notation_into(&mut text, write) };
    text
}

/// As [`write_bytes`], for a document or a picture.
pub(crate) unsafe fn write_document(write: impl Fn(*mut c_char, usize) -> usize) -> String {
    let mut text = decode_lossy(unsafe { write_bytes(Vec::with_capacity(1 << 15), write) });
    text.shrink_to_fit();
    text
}

pub(crate) fn to_c_string(text: impl AsRef<[u8]>) -> Result<CString> {
    CString::new(text.as_ref()).map_err(|error| {
        let offset = error.nul_position();
        Error::new(
            ErrorKind::Argument,
            format!("the text has a NUL character at byte {offset}"),
        )
    })
}

pub(crate) fn to_c_path(path: &Path) -> Result<CString> {
    to_c_string(path.as_os_str().as_encoded_bytes())
}

pub(crate) fn as_c_str_or_null(text: &Option<CString>) -> *const c_char {
    text.as_ref().map_or(ptr::null(), |text| text.as_ptr())
}

/// Passes `text` with a terminator, without allocating if it is short.
#[inline]
pub(crate) fn with_c_str<T>(
    text: &str,
    call: impl FnOnce(*const c_char) -> Result<T>,
) -> Result<T> {
    let mut short = [MaybeUninit::<u8>::uninit(); INITIAL_CAPACITY];
    if text.len() < short.len() {
        let mut copied = 0;
        for byte in text.bytes().take_while(|&byte| byte != 0) {
            short[copied].write(byte);
            copied += 1;
        }
        if copied == text.len() {
            short[copied].write(0);
            return call(short.as_ptr().cast());
        }
    }
    call(to_c_string(text)?.as_ptr())
}

/// A value that a [`Record`](crate::Record) or a [`Batch`](crate::Batch) owns. Use it as a `&T`,
/// and `clone()` it for an owned copy.
pub struct Borrowed<'a, T> {
    value: ManuallyDrop<T>,
    owner: PhantomData<&'a T>,
}

impl<T> Borrowed<'_, T> {
    /// `value` wraps a handle that its owner keeps alive and unchanged for the lifetime.
    pub(crate) unsafe fn new(value: T) -> Self {
        Self {
            value: ManuallyDrop::new(value),
            owner: PhantomData,
        }
    }
}

impl<T> Deref for Borrowed<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Borrowed<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: fmt::Display> fmt::Display for Borrowed<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}
