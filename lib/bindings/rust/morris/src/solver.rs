//! Solving a game exactly, and checking the result.

use crate::callback::{Callback, Progress};
use crate::error::{Result, check_detailed, create_handle};
use crate::ffi::{as_c_str_or_null, borrow_str, to_c_path};
use crate::{Rules, Tables, sys};
use std::ffi::{c_char, c_void};
use std::path::Path;

type Warning<'a> = Callback<dyn FnMut(&str) + 'a>;

/// C passes one context to both callbacks of a solve, so it holds the context of each.
struct SolveContexts {
    progress_function: sys::morris_progress_fn,
    progress: *mut c_void,
    warning: *mut c_void,
}

unsafe extern "C" fn forward_progress(context: *mut c_void, done: u64, total: u64) -> bool {
    let contexts = unsafe { &*context.cast::<SolveContexts>() };
    contexts
        .progress_function
        .is_none_or(|function| unsafe { function(contexts.progress, done, total) })
}

unsafe extern "C" fn forward_warning(context: *mut c_void, message: *const c_char) {
    unsafe {
        Warning::enter((*context.cast::<SolveContexts>()).warning, |report| {
            report(borrow_str(message).unwrap_or_default());
            true
        });
    }
}

/// What [`Tables::solve`] solves, and with what resources.
#[derive(Debug, Default)]
pub struct SolveOptions<'a> {
    values_only: bool,
    max_men: u32,
    threads: u32,
    memory_mib: u64,
    progress: Progress<'a>,
    warning: Warning<'a>,
}

impl<'a> SolveOptions<'a> {
    setters! {
        /// Leaves distances out, which is faster and smaller.
        values_only: bool,
        /// Solves only endgames: empty hands, and at most this many men.
        max_men: u32,
        /// Threads to work on; by default one a processor.
        threads: u32,
        /// The maximum MiB of memory to use; by default half the machine's, or 7/8 if needed.
        memory_mib: u64,
    }
    progress_setter!('a);

    /// Calls `report` with a message for each damaged file that the solve replaces.
    #[must_use]
    pub fn warning(mut self, report: impl FnMut(&str) + 'a) -> Self {
        self.warning = Warning::new(Box::new(report));
        self
    }

    fn raw(&self) -> sys::morris_solve_options {
        sized!(morris_solve_options,
            values_only: self.values_only.into(),
            max_men: self.max_men,
            threads: self.threads,
            memory_mib: self.memory_mib,
        )
    }
}

/// The size of a solve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// Sectors to solve, which are a file each.
    pub sectors: u32,
    /// Positions to solve, symmetric ones counted about once.
    pub positions: f64,
    /// The minimum memory that the solve needs.
    pub memory_bytes: f64,
    /// The estimated size of the tables.
    pub disk_bytes: f64,
}

/// How much [`Tables::verify`] checks.
#[derive(Debug, Default)]
pub struct VerifyOptions<'a> {
    threads: u32,
    samples: u64,
    seed: u64,
    progress: Progress<'a>,
}

impl<'a> VerifyOptions<'a> {
    setters! {
        /// Threads to work on; by default one a processor.
        threads: u32,
        /// Positions to draw from each sector; by default all are checked.
        samples: u64,
        /// Chooses the samples.
        seed: u64,
    }
    progress_setter!('a);
}

/// Solving.
impl Tables {
    /// Estimates the size of a solve into a directory, without solving.
    pub fn estimate(rules: &Rules, options: &SolveOptions<'_>) -> Result<Estimate> {
        let mut raw = sized!(morris_estimate);
        unsafe {
            check_detailed(|error| {
                sys::morris_solve_estimate(rules.raw, &options.raw(), &mut raw, error)
            })
        }?;
        Ok(Estimate {
            sectors: raw.sectors,
            positions: raw.positions,
            memory_bytes: raw.memory_bytes,
            disk_bytes: raw.disk_bytes,
        })
    }

    /// Solves a game in memory.
    pub fn solve(rules: &Rules, options: SolveOptions<'_>) -> Result<Self> {
        Self::solve_at(rules, None, options)
    }

    /// Solves a game into a directory, which is made if it is missing. Sectors that it already holds
    /// are kept, so the same call resumes a solve that was interrupted.
    pub fn solve_into(
        rules: &Rules,
        directory: impl AsRef<Path>,
        options: SolveOptions<'_>,
    ) -> Result<Self> {
        Self::solve_at(rules, Some(directory.as_ref()), options)
    }

    fn solve_at(
        rules: &Rules,
        directory: Option<&Path>,
        options: SolveOptions<'_>,
    ) -> Result<Self> {
        let (directory, raw) = (directory.map(to_c_path).transpose()?, options.raw());
        options
            .progress
            .with_progress_callback(|progress_function, progress| {
                options.warning.with_c_callback(
                    forward_warning as _,
                    |warning_function, warning| {
                        let mut contexts = SolveContexts {
                            progress_function,
                            progress,
                            warning,
                        };
                        let raw = sys::morris_solve_options {
                            progress: Some(forward_progress),
                            warning: warning_function,
                            context: (&raw mut contexts).cast(),
                            ..raw
                        };
                        let directory = as_c_str_or_null(&directory);
                        unsafe {
                            create_handle(|out, error| {
                                sys::morris_solve(rules.raw, directory, &raw, out, error)
                            })
                            .map(|raw| Self::from_raw(raw))
                        }
                    },
                )
            })
    }

    /// Checks that stored values follow from those of their successors. Returns the number of positions
    /// checked.
    pub fn verify(&self, options: VerifyOptions<'_>) -> Result<u64> {
        let mut checked = 0;
        options.progress.with_progress_callback(|progress, context| {
            let raw = sized!(morris_verify_options, threads: options.threads, samples: options.samples,
                seed: options.seed, progress: progress, context: context);
            unsafe { check_detailed(|error| sys::morris_tables_verify(self.raw, &raw, &mut checked, error)) }
        })?;
        Ok(checked)
    }
}
