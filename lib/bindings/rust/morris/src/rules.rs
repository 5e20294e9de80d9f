//! Loading rules, and their labels, options and bounds.

use crate::error::{Error, Result, create_handle};
use crate::ffi::{self, borrow_str, borrow_strings, to_c_path, to_c_string};
use crate::{Side, sys};
use std::ffi::CStr;
use std::ffi::c_char;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::str::FromStr;

/// A board and the way to play on it. Immutable; a clone shares the same rules.
///
/// Each loader takes `overrides`: `""`, or settings that replace the definition's own. Rules display
/// as their YAML definition, and parse from it.
///
/// ```
/// use morris::Rules;
///
/// let rules = Rules::load("nine-mens-morris", "repetition=0, hand={black: 8}")?;
/// assert_eq!(rules.points().len(), 24);
/// assert_eq!(rules.option("repetition").unwrap(), "0");
///
/// let copy: Rules = rules.to_string().parse()?;
/// assert_eq!(copy.fingerprint(), rules.fingerprint());
/// # Ok::<(), morris::Error>(())
/// ```
pub struct Rules {
    pub(crate) raw: *mut sys::morris_rules,
}

handle!(Rules, morris_rules_free);

type Loader = unsafe extern "C" fn(
    *const c_char,
    *const c_char,
    *mut *mut sys::morris_rules,
    *mut *mut sys::morris_error,
) -> sys::morris_status;

impl Rules {
    /// The names of the games that are built into the library.
    pub fn shipped_games() -> impl ExactSizeIterator<Item = &'static str> {
        unsafe {
            borrow_strings(sys::morris_shipped_count(), |index| {
                sys::morris_shipped_name(index)
            })
        }
    }

    /// The keys of all options, such as `"fly_at"`.
    pub fn option_keys() -> impl ExactSizeIterator<Item = &'static str> {
        unsafe {
            borrow_strings(sys::morris_option_count(), |index| {
                sys::morris_option_key(index)
            })
        }
    }

    fn load_with(loader: Loader, source: &CStr, overrides: &str) -> Result<Self> {
        let overrides = to_c_string(overrides)?;
        unsafe {
            create_handle(|out, error| loader(source.as_ptr(), overrides.as_ptr(), out, error))
        }
        .map(|raw| Self { raw })
    }

    /// A shipped game, by its name, alias or title. It never opens a file.
    pub fn load(name: &str, overrides: &str) -> Result<Self> {
        Self::load_with(sys::morris_rules_load, &to_c_string(name)?, overrides)
    }

    /// The rules in a definition file.
    pub fn load_file(path: impl AsRef<Path>, overrides: &str) -> Result<Self> {
        Self::load_with(
            sys::morris_rules_load_file,
            &to_c_path(path.as_ref())?,
            overrides,
        )
    }

    /// What a user typed as a game: the shipped game of that name, or else that file.
    pub fn open(name_or_path: impl AsRef<Path>, overrides: &str) -> Result<Self> {
        Self::load_with(
            sys::morris_rules_open,
            &to_c_path(name_or_path.as_ref())?,
            overrides,
        )
    }

    /// The rules in a YAML definition.
    pub fn parse(definition: impl AsRef<[u8]>, overrides: &str) -> Result<Self> {
        let (text, overrides) = (definition.as_ref(), to_c_string(overrides)?);
        let (start, overrides) = (text.as_ptr().cast(), overrides.as_ptr());
        unsafe {
            create_handle(|out, error| {
                sys::morris_rules_parse(start, text.len(), overrides, out, error)
            })
        }
        .map(|raw| Self { raw })
    }

    /// The definition's `name`, or `""`.
    pub fn name(&self) -> &str {
        unsafe { borrow_str(sys::morris_rules_name(self.raw)) }.unwrap_or_default()
    }

    /// The definition's `title`, or else its name.
    pub fn title(&self) -> &str {
        unsafe { borrow_str(sys::morris_rules_title(self.raw)) }.unwrap_or_default()
    }

    /// The definition's `description`, or `""`.
    pub fn description(&self) -> &str {
        unsafe { borrow_str(sys::morris_rules_description(self.raw)) }.unwrap_or_default()
    }

    /// The definition's `aliases`.
    pub fn aliases(&self) -> impl ExactSizeIterator<Item = &str> {
        unsafe {
            borrow_strings(sys::morris_rules_alias_count(self.raw), move |index| {
                sys::morris_rules_alias(self.raw, index)
            })
        }
    }

    /// An option's value as a definition spells it, such as `"3"` or `"remove"`.
    pub fn option(&self, key: &str) -> Option<String> {
        let key = to_c_string(key).ok()?;
        Some(unsafe {
            ffi::write_text(|buffer, size| {
                sys::morris_rules_option(self.raw, key.as_ptr(), buffer, size)
            })
        })
        .filter(|value| !value.is_empty())
    }

    /// The men that `side` has in hand at the start.
    #[inline]
    pub fn hand(&self, side: Side) -> u32 {
        unsafe { sys::morris_rules_hand(self.raw, side as i32) }
    }

    getters! {
        /// Identifies the rules, whatever their labels and spelling, in every version.
        fingerprint: u64 = morris_rules_fingerprint,
        /// The same without the draw rules. Rules that agree in it can share [`Tables`](crate::Tables).
        value_fingerprint: u64 = morris_rules_value_fingerprint,
        /// No position has more legal turns than this.
        max_turns: usize = morris_rules_max_turns,
        /// No position has more legal steps than this.
        max_steps: usize = morris_rules_max_steps,
        /// No turn removes more men than this.
        max_removals: usize = morris_rules_max_removals,
        /// The text of every turn and position is shorter than this.
        max_text: usize = morris_rules_max_text,
    }
}

impl Clone for Rules {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            raw: unsafe { sys::morris_rules_retain(self.raw) },
        }
    }
}

/// Rules are equal if their definitions are, labels included. To ignore the labels, compare
/// [`fingerprint`](Rules::fingerprint)s.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
            || (self.fingerprint() == other.fingerprint() && self.to_string() == other.to_string())
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(definition: &str) -> Result<Self> {
        Self::parse(definition, "")
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&unsafe {
            ffi::write_document(|buffer, size| sys::morris_rules_definition(self.raw, buffer, size))
        })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({:?}, {:016x})", self.name(), self.fingerprint())
    }
}
