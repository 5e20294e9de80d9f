//! Reading many games, one at a time.

use crate::callback::CaughtPanic;
use crate::error::{Result, check_status, create_handle};
use crate::ffi::{Borrowed, to_c_path};
use crate::record::as_rules_or_null;
use crate::{Record, Rules, sys};
use std::ffi::{c_char, c_void};
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::{ptr, slice};

/// An iterator over the games in a file, a text or any [`Read`], holding only one in memory.
///
/// A bad game is an `Err`, and the next item is the game after it. Each constructor takes the
/// `rules` for games that name none.
///
/// ```
/// let rules = morris::Rules::load("achi", "")?;
/// let text = "1. b2 a3 *\n\n1. b2 b2 *\n\n1. c1 *\n";
/// let games: Vec<_> = morris::Reader::from_bytes(text.as_bytes(), Some(&rules))?.collect();
/// assert_eq!(games[1].as_ref().unwrap_err().line(), Some(3));
/// assert_eq!(games[2].as_ref().unwrap().turns().len(), 1);
/// # Ok::<(), morris::Error>(())
/// ```
///
/// It can go to another thread only if its input can:
///
/// ```compile_fail
/// let input = std::io::Cursor::new(std::rc::Rc::<[u8]>::from(&b""[..]));
/// let reader = morris::Reader::new(input, None).unwrap();
/// std::thread::spawn(move || reader.count());
/// ```
pub struct Reader<R> {
    raw: *mut sys::morris_reader,
    /// A box that C also points to, or NULL if C reads the input by itself.
    source: *mut Source<R>,
}

struct Source<R> {
    input: R,
    failure: Option<io::Error>,
    panic: CaughtPanic,
}

unsafe impl<R: Send> Send for Reader<R> {}
// Nothing that takes `&self` touches the source.
unsafe impl<R> Sync for Reader<R> {}

unsafe extern "C" fn read_callback<R: Read>(
    context: *mut c_void,
    buffer: *mut c_char,
    size: usize,
    length: *mut usize,
) -> bool {
    let Source {
        input,
        failure,
        panic,
    } = unsafe { &mut *context.cast::<Source<R>>() };
    // `Read` may look at the buffer, so it has to be initialized.
    let buffer = unsafe {
        buffer.write_bytes(0, size);
        slice::from_raw_parts_mut(buffer.cast::<u8>(), size)
    };
    panic.guard(|| {
        loop {
            match input.read(buffer) {
                Ok(count) => {
                    assert!(
                        count <= size,
                        "the input claims more bytes than the buffer holds"
                    );
                    unsafe { length.write(count) };
                    return true;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    *failure = Some(error);
                    return false;
                }
            }
        }
    })
}

impl Reader<File> {
    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>, rules: Option<&Rules>) -> Result<Self> {
        let (path, rules) = (to_c_path(path.as_ref())?, as_rules_or_null(rules));
        let raw = unsafe {
            create_handle(|out, error| sys::morris_reader_open(rules, path.as_ptr(), out, error))
        }?;
        Ok(Self {
            raw,
            source: ptr::null_mut(),
        })
    }
}

impl<'a> Reader<&'a [u8]> {
    /// Reads `text` without copying it, so the reader cannot outlive it.
    ///
    /// ```compile_fail
    /// let text = b"1. b2 *".to_vec();
    /// let reader = morris::Reader::from_bytes(&text, None).unwrap();
    /// drop(text);
    /// reader.count();
    /// ```
    pub fn from_bytes(text: &'a [u8], rules: Option<&Rules>) -> Result<Self> {
        let (start, rules) = (text.as_ptr().cast(), as_rules_or_null(rules));
        let raw = unsafe {
            create_handle(|out, _| sys::morris_reader_from_text(rules, start, text.len(), out))
        }?;
        Ok(Self {
            raw,
            source: ptr::null_mut(),
        })
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, such as a pipe or a decompressor. It needs no buffering.
    pub fn new(input: R, rules: Option<&Rules>) -> Result<Self> {
        let source = Box::into_raw(Box::new(Source {
            input,
            failure: None,
            panic: CaughtPanic::default(),
        }));
        let mut reader = Self {
            raw: ptr::null_mut(),
            source,
        };
        let rules = as_rules_or_null(rules);
        check_status(unsafe {
            sys::morris_reader_new(
                rules,
                Some(read_callback::<R>),
                source.cast(),
                &mut reader.raw,
            )
        })?;
        Ok(reader)
    }
}

impl<R> Reader<R> {
    /// Applies the reader's own rules to every game from here on, whatever its tags name. It fails
    /// if the reader has none.
    pub fn force_rules(&mut self) -> Result<()> {
        check_status(unsafe { sys::morris_reader_force_rules(self.raw) })
    }

    getters! {
        /// The number, from 1, of the game last read or found bad.
        game_number: u64 = morris_reader_game_number,
    }
}

impl<R> Reader<R> {
    /// Reads only the tags and the first position of the next game. Then [`next`](Self::next) reads
    /// the rest of that game, or another call of this method skips it unchecked.
    pub fn read_tags(&mut self) -> Option<Result<Borrowed<'_, Record>>> {
        let result = unsafe {
            create_handle(|out: *mut *mut sys::morris_record, error| {
                sys::morris_reader_read_tags(self.raw, out.cast(), error)
            })
        };
        let result =
            result.map(|raw| (!raw.is_null()).then(|| unsafe { Borrowed::new(Record { raw }) }));
        self.finish_read(result)
    }

    /// Resumes a panic of the input, or attaches its error to `result`.
    fn finish_read<T>(&mut self, result: Result<Option<T>>) -> Option<Result<T>> {
        let Some(source) = (unsafe { self.source.as_mut() }) else {
            return result.transpose();
        };
        source.panic.resume();
        result
            .map_err(|error| error.with_source(source.failure.take()))
            .transpose()
    }
}

impl<R> Iterator for Reader<R> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let result =
            unsafe { create_handle(|out, error| sys::morris_reader_next(self.raw, out, error)) };
        self.finish_read(result.map(|raw| (!raw.is_null()).then(|| Record { raw })))
    }
}

impl<R> Drop for Reader<R> {
    fn drop(&mut self) {
        unsafe { sys::morris_reader_free(self.raw) };
        if !self.source.is_null() {
            drop(unsafe { Box::from_raw(self.source) });
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reader(after game {})", self.game_number())
    }
}
