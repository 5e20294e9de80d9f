//! Failures, and the two ways in which a C call reports one.

use crate::ffi::borrow_str;
use crate::{Objection, Turn, sys};
use std::sync::Arc;
use std::{fmt, io, ptr};

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

c_enum! {
    /// What kind of thing went wrong.
    ErrorKind {
        /// An argument is out of range.
        Argument = MORRIS_E_ARGUMENT,
        /// An allocation failed.
        Memory = MORRIS_E_MEMORY,
        /// A definition or an override describes no valid game.
        Definition = MORRIS_E_DEFINITION,
        /// The request is valid but beyond this version of the library.
        Unsupported = MORRIS_E_UNSUPPORTED,
        /// There is no such game, file or directory.
        NotFound = MORRIS_E_NOT_FOUND,
        /// Reading or writing failed.
        Io = MORRIS_E_IO,
        /// The text is not a valid turn, position or record.
        Notation = MORRIS_E_NOTATION,
        /// The rules or the state of the game do not allow it.
        Illegal = MORRIS_E_ILLEGAL,
        /// The input or the job exceeds a stated limit.
        Limit = MORRIS_E_LIMIT,
        /// A progress closure asked to stop.
        Cancelled = MORRIS_E_CANCELLED,
        /// A stored file is damaged or is not the library's.
        Corrupt = MORRIS_E_CORRUPT,
        /// Two things that must share their rules do not.
        Mismatch = MORRIS_E_MISMATCH,
    }
}

impl ErrorKind {
    fn text(self) -> &'static str {
        unsafe { borrow_str(sys::morris_status_text(self.code())) }.unwrap_or_default()
    }

    fn from_failure_status(status: sys::morris_status) -> Self {
        Self::from_code(status).unwrap_or(Self::Unrecognized(status))
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text())
    }
}

/// Where and why a call failed. It displays as a complete English message.
///
/// ```
/// let error = morris::Game::new("achi")?.play("b2 b2").unwrap_err();
/// assert_eq!(error.kind(), morris::ErrorKind::Illegal);
/// assert_eq!(error.objection().unwrap().refusal, morris::Refusal::Occupied);
/// # Ok::<(), morris::Error>(())
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    line: u32,
    column: u32,
    token: String,
    objection: Option<Objection>,
    turn: Option<Turn>,
    source: Option<Arc<io::Error>>,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the invalid input, counted from 1.
    pub fn line(&self) -> Option<u32> {
        Some(self.0.line).filter(|&line| line > 0)
    }

    /// The column of the invalid input, counted from 1.
    pub fn column(&self) -> Option<u32> {
        Some(self.0.column).filter(|&column| column > 0)
    }

    /// The invalid token of the input.
    pub fn token(&self) -> Option<&str> {
        Some(self.0.token.as_str()).filter(|token| !token.is_empty())
    }

    /// Why a turn or step was not legal.
    pub fn objection(&self) -> Option<Objection> {
        self.0.objection
    }

    /// The turn that [`Engine::best_turn`](crate::Engine::best_turn) chose despite damaged tables.
    pub fn turn(&self) -> Option<Turn> {
        self.0.turn
    }

    pub(crate) fn with_turn(mut self, turn: Option<Turn>) -> Self {
        self.0.turn = turn;
        self
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            line: 0,
            column: 0,
            token: String::new(),
            objection: None,
            turn: None,
            source: None,
        }))
    }

    pub(crate) fn with_objection(mut self, objection: Objection) -> Self {
        self.0.objection = Some(objection);
        self
    }

    pub(crate) fn with_source(mut self, source: Option<io::Error>) -> Self {
        self.0.source = source.map(Arc::new);
        self
    }

    #[cold]
    pub(crate) fn from_status(status: sys::morris_status) -> Self {
        let kind = ErrorKind::from_failure_status(status);
        Self::new(kind, kind.text())
    }

    /// Takes ownership of the handle that a failed call stored, which is NULL if it had no memory for one.
    #[cold]
    unsafe fn take(status: sys::morris_status, raw: *mut sys::morris_error) -> Self {
        if raw.is_null() {
            return Self::from_status(status);
        }
        let error = unsafe { Self::copy_raw(raw) };
        unsafe { sys::morris_error_free(raw) };
        error
    }

    /// Copies a live handle.
    pub(crate) unsafe fn copy_raw(raw: *const sys::morris_error) -> Self {
        unsafe {
            let copy = |text| borrow_str(text).unwrap_or_default().to_owned();
            let details = Details {
                kind: ErrorKind::from_failure_status(sys::morris_error_status(raw)),
                message: copy(sys::morris_error_message(raw)),
                line: sys::morris_error_line(raw),
                column: sys::morris_error_column(raw),
                token: copy(sys::morris_error_token(raw)),
                objection: Objection::from_raw(
                    sys::morris_error_refusal(raw),
                    sys::morris_error_point(raw),
                ),
                turn: None,
                source: None,
            };
            Self(Box::new(details))
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.message)
    }
}

/// Short, because this is what a `main` that returns an error prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

/// Errors are equal if their kinds and messages are.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind(), &self.0.message) == (other.kind(), &other.0.message)
    }
}

impl Eq for Error {}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

/// The result of a call that has only a status.
#[inline]
pub(crate) fn check_status(status: sys::morris_status) -> Result<()> {
    match status {
        sys::MORRIS_OK => Ok(()),
        failure => Err(Error::from_status(failure)),
    }
}

/// The result of `call(error)`, which must pass its argument on as a C call's `error`.
#[inline]
pub(crate) unsafe fn check_detailed(
    call: impl FnOnce(*mut *mut sys::morris_error) -> sys::morris_status,
) -> Result<()> {
    let mut error = ptr::null_mut();
    match call(&mut error) {
        sys::MORRIS_OK => Ok(()),
        failure => Err(unsafe { Error::take(failure, error) }),
    }
}

/// The handle that `call(out, error)` makes. Otherwise as [`check_detailed`].
#[inline]
pub(crate) unsafe fn create_handle<T>(
    call: impl FnOnce(*mut *mut T, *mut *mut sys::morris_error) -> sys::morris_status,
) -> Result<*mut T> {
    let mut handle = ptr::null_mut();
    unsafe { check_detailed(|error| call(&mut handle, error)) }?;
    Ok(handle)
}
