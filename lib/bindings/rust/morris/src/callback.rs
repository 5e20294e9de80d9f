//! Closures that C calls. A panic must not unwind through C, so it is caught and resumed after the call.

use crate::sys;
use std::any::Any;
use std::ffi::c_void;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

#[derive(Default)]
pub(crate) struct CaughtPanic(Option<Box<dyn Any + Send>>);

impl CaughtPanic {
    /// Runs a callback's body. From its first panic on, the result is `false`, which stops C.
    pub(crate) fn guard(&mut self, body: impl FnOnce() -> bool) -> bool {
        self.0.is_none()
            && catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
                self.0 = Some(panic);
                false
            })
    }

    pub(crate) fn resume(&mut self) {
        if let Some(panic) = self.0.take() {
            resume_unwind(panic);
        }
    }
}

/// An optional closure, with the panic that it may have raised.
pub(crate) struct Callback<F: ?Sized> {
    closure: Option<Box<F>>,
    panic: CaughtPanic,
}

impl<F: ?Sized> Callback<F> {
    pub(crate) fn new(closure: Box<F>) -> Self {
        Self {
            closure: Some(closure),
            panic: CaughtPanic::default(),
        }
    }

    /// Runs `call(function, context)`, where the function is `trampoline` if there is a closure.
    ///
    /// What `call` returns is dropped if a panic resumes, so it must own its handles by then.
    pub(crate) fn with_c_callback<C, T>(
        mut self,
        trampoline: C,
        call: impl FnOnce(Option<C>, *mut c_void) -> T,
    ) -> T {
        let function = self.closure.is_some().then_some(trampoline);
        let result = call(function, (&mut self as *mut Self).cast());
        self.panic.resume();
        result
    }

    /// The body of a trampoline. `context` must come from a [`Self::with_c_callback`] that is still running.
    pub(crate) unsafe fn enter(context: *mut c_void, body: impl FnOnce(&mut F) -> bool) -> bool {
        let Self { closure, panic } = unsafe { &mut *context.cast::<Self>() };
        panic.guard(|| closure.as_deref_mut().is_none_or(body))
    }
}

impl<F: ?Sized> Default for Callback<F> {
    fn default() -> Self {
        Self {
            closure: None,
            panic: CaughtPanic::default(),
        }
    }
}

impl<F: ?Sized> fmt::Debug for Callback<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.closure.as_ref().map(|_| "closure").fmt(f)
    }
}

pub(crate) type Progress<'a> = Callback<dyn FnMut(u64, u64) -> bool + 'a>;

impl Progress<'_> {
    /// Runs `call` with the `progress` and `context` for a C options struct.
    pub(crate) fn with_progress_callback<T>(
        self,
        call: impl FnOnce(sys::morris_progress_fn, *mut c_void) -> T,
    ) -> T {
        unsafe extern "C" fn trampoline(context: *mut c_void, done: u64, total: u64) -> bool {
            unsafe { Progress::enter(context, |report| report(done, total)) }
        }
        self.with_c_callback(trampoline as _, call)
    }
}
