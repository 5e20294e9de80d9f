//! Sides and points, and what the rules say about the board.

use crate::error::{Error, ErrorKind, Result};
use crate::ffi::{self, borrow_str, with_c_str};
use crate::{Rules, sys};
use std::fmt;
use std::ops::Not;
use std::str::FromStr;

/// A player. `!side` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
#[repr(i32)]
pub enum Side {
    /// White, who starts unless you ask otherwise.
    #[default]
    White = sys::MORRIS_WHITE,
    /// Black.
    Black = sys::MORRIS_BLACK,
}

impl Side {
    #[inline]
    pub(crate) fn from_raw(raw: sys::morris_side) -> Option<Self> {
        match raw {
            sys::MORRIS_WHITE => Some(Self::White),
            sys::MORRIS_BLACK => Some(Self::Black),
            _ => None,
        }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][*self as usize])
    }
}

/// Reads `white` or `black`, in any case.
impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let has_name = |side: &Self| text.eq_ignore_ascii_case(&side.to_string());
        [Self::White, Self::Black]
            .into_iter()
            .find(has_name)
            .ok_or_else(|| {
                Error::new(
                    ErrorKind::Notation,
                    format!("{text:?} is neither white nor black"),
                )
            })
    }
}

/// A point of a board, by its index in the definition's `points`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Point(pub(crate) sys::morris_point);

impl Point {
    /// The point with this number. A board that lacks it treats it as out of range.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index.try_into().unwrap_or(i32::MAX))
    }

    /// Its number, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn from_raw(raw: sys::morris_point) -> Option<Self> {
        (raw != sys::MORRIS_POINT_NONE).then_some(Self(raw))
    }
}

/// Displays the index. [`Rules::point_name`] gives the name.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The board. Lines and symmetries are numbered from 0, and one out of range has no points.
impl Rules {
    /// All the points, in order.
    #[inline]
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> + DoubleEndedIterator + Clone {
        (0..unsafe { sys::morris_rules_point_count(self.raw) }).map(Point::new)
    }

    /// The point called `name`, in any case.
    #[inline]
    pub fn point(&self, name: &str) -> Option<Point> {
        let result = with_c_str(name, |name| {
            Ok(unsafe { sys::morris_rules_find_point(self.raw, name) })
        });
        Point::from_raw(result.ok()?)
    }

    /// A point's name, in lower case.
    #[inline]
    pub fn point_name(&self, point: Point) -> Option<&str> {
        unsafe { borrow_str(sys::morris_rules_point_name(self.raw, point.0)) }
    }

    /// Where to draw a point: x grows to the right and y upwards.
    pub fn coordinates(&self, point: Point) -> Option<(f64, f64)> {
        let (mut x, mut y) = (0.0, 0.0);
        let status =
            unsafe { sys::morris_rules_point_coordinates(self.raw, point.0, &mut x, &mut y) };
        (status == sys::MORRIS_OK).then_some((x, y))
    }

    /// The points that an edge joins to `point`.
    pub fn neighbours(&self, point: Point) -> Vec<Point> {
        unsafe {
            ffi::read_list(|buffer, capacity| {
                sys::morris_rules_neighbours(self.raw, point.0, buffer, capacity)
            })
        }
    }

    /// Each edge once, with its lower end first.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (Point, Point)> + '_ {
        (0..unsafe { sys::morris_rules_edge_count(self.raw) }).map(move |edge| {
            let (mut first, mut second) = (0, 0);
            unsafe { sys::morris_rules_edge(self.raw, edge, &mut first, &mut second) };
            (Point(first), Point(second))
        })
    }

    /// The points of every line, those that count for one side only included.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Vec<Point>> + '_ {
        (0..unsafe { sys::morris_rules_line_count(self.raw) }).map(move |line| self.line(line))
    }

    /// The points of one line.
    pub fn line(&self, line: usize) -> Vec<Point> {
        unsafe {
            ffi::read_list(|buffer, capacity| {
                sys::morris_rules_line(self.raw, line, buffer, capacity)
            })
        }
    }

    /// The points of each line that loses for the side which completes it.
    pub fn losing_lines(&self) -> impl ExactSizeIterator<Item = Vec<Point>> {
        (0..unsafe { sys::morris_rules_count_losing_lines(self.raw) }).map(move |line| unsafe {
            ffi::read_list(|buffer, capacity| {
                sys::morris_rules_get_losing_line(self.raw, line, buffer, capacity)
            })
        })
    }

    /// The points of each gravity column, from the bottom up.
    pub fn gravity_columns(&self) -> impl ExactSizeIterator<Item = Vec<Point>> {
        (0..unsafe { sys::morris_rules_count_gravity_columns(self.raw) }).map(
            move |column| unsafe {
                ffi::read_list(|buffer, capacity| {
                    sys::morris_rules_get_gravity_column(self.raw, column, buffer, capacity)
                })
            },
        )
    }

    /// Whether `side` can complete a line.
    #[inline]
    pub fn line_counts_for(&self, line: usize, side: Side) -> bool {
        unsafe { sys::morris_rules_line_counts_for(self.raw, line, side as i32) }
    }

    getters! {
        /// The number of symmetries. Number 0 is the identity.
        symmetry_count: usize = morris_rules_symmetry_count,
    }

    /// The image of each point under a symmetry.
    pub fn symmetry(&self, symmetry: usize) -> Vec<Point> {
        unsafe {
            ffi::read_list(|buffer, capacity| {
                sys::morris_rules_symmetry(self.raw, symmetry, buffer, capacity)
            })
        }
    }

    /// The symmetry that undoes `symmetry`.
    pub fn inverse_symmetry(&self, symmetry: usize) -> Option<usize> {
        (symmetry < self.symmetry_count())
            .then(|| unsafe { sys::morris_rules_inverse_symmetry(self.raw, symmetry) })
    }
}
