//! Finding a game's mistakes.

use crate::callback::Progress;
use crate::error::{Result, check_detailed};
use crate::{Engine, Record, Search, sys};

type ReviewFunction = unsafe extern "C" fn(
    *mut sys::morris_record,
    *mut sys::morris_engine,
    *const sys::morris_search_options,
    sys::morris_progress_fn,
    *mut std::ffi::c_void,
    *mut *mut sys::morris_error,
) -> sys::morris_status;

/// Reviews.
impl Record {
    /// Analyses every turn within the limits of `search`, and gives each mistake a mark and a comment
    /// that names the better turn.
    ///
    /// ```
    /// use morris::{Engine, Record, Search};
    ///
    /// let mut record: Record = "[Variant \"tic-tac-toe\"] 1. a1 b1".parse()?;
    /// let mut engine = Engine::new(record.game().rules())?;
    /// record.review(&mut engine, Search::new())?;
    /// assert!(record.mark(1).is_some() && record.comment(1).contains("b2"));
    /// # Ok::<(), morris::Error>(())
    /// ```
    pub fn review(&mut self, engine: &mut Engine, search: Search) -> Result<()> {
        self.review_with_progress(engine, search, |_, _| true)
    }

    /// As [`review`](Self::review), calling `report(done, total)` with counts of turns. If that
    /// returns `false`, the call fails with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn review_with_progress(
        &mut self,
        engine: &mut Engine,
        search: Search,
        report: impl FnMut(u64, u64) -> bool,
    ) -> Result<()> {
        self.review_by(sys::morris_record_review, engine, search, report)
    }

    /// As [`review_with_progress`](Self::review_with_progress), and also stores the
    /// [`evaluation`](crate::Node::evaluation) of every node of the main line.
    pub fn evaluate_turns(
        &mut self,
        engine: &mut Engine,
        search: Search,
        report: impl FnMut(u64, u64) -> bool,
    ) -> Result<()> {
        self.review_by(sys::morris_record_evaluate_turns, engine, search, report)
    }

    fn review_by(
        &mut self,
        function: ReviewFunction,
        engine: &mut Engine,
        search: Search,
        report: impl FnMut(u64, u64) -> bool,
    ) -> Result<()> {
        let search = search.raw();
        Progress::new(Box::new(report)).with_progress_callback(|progress, context| unsafe {
            check_detailed(|error| {
                function(self.raw, engine.raw, &search, progress, context, error)
            })
        })
    }
}
