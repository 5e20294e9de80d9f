//! The tree of a record: navigating, editing and annotating it.

use crate::error::{Result, check_detailed, check_status, create_handle};
use crate::ffi::{self, with_c_str};
use crate::{Game, Mark, Record, Turn, sys};
use std::time::Duration;
use std::{fmt, iter, ptr};

/// Identifies a node within its record and that record's clones. Edits never change or reuse it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct NodeId(pub(crate) sys::morris_node);

impl NodeId {
    /// The node of the first position.
    pub const ROOT: Self = Self(sys::MORRIS_NODE_ROOT);

    fn from_raw(raw: sys::morris_node) -> Option<Self> {
        (raw != sys::MORRIS_NODE_NONE).then_some(Self(raw))
    }
}

/// A position in a record's tree, with the turn that leads to it and that turn's annotations. It
/// displays as the turn with its number and mark, such as `2... d6?!`.
///
/// ```
/// use morris::{Mark, NodeId, Record};
///
/// let mut record: Record = "[Variant \"achi\"] 1. b2 a3".parse()?;
/// let turn = record.game().rules().parse_turn("a1")?;
/// let id = record.node_mut(NodeId::ROOT).add_turn(turn)?;
/// record.node_mut(id).set_mark(Some(Mark::Dubious))?;
///
/// let first_turns: Vec<_> = record.root().children().map(|node| node.to_string()).collect();
/// assert_eq!(first_turns, ["1. b2", "1. a1?!"]);
/// # Ok::<(), morris::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    record: &'a Record,
    id: NodeId,
}

/// A node that can be edited. Its methods fail if the node is not in the record.
#[derive(Debug)]
pub struct NodeMut<'a> {
    record: &'a mut Record,
    id: NodeId,
}

/// The tree.
impl Record {
    /// The node of the first position.
    pub fn root(&self) -> Node<'_> {
        Node {
            record: self,
            id: NodeId::ROOT,
        }
    }

    /// The node with this id; `None` if it has been deleted.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        let node = Node { record: self, id };
        (id == NodeId::ROOT || node.parent().is_some()).then_some(node)
    }

    /// The node with this id, for editing.
    pub fn node_mut(&mut self, id: NodeId) -> NodeMut<'_> {
        NodeMut { record: self, id }
    }

    /// The node after the first `depth` turns of the main line.
    pub fn main_line_node(&self, depth: usize) -> Option<Node<'_>> {
        self.root()
            .with_raw_id(unsafe { sys::morris_record_get_node(self.raw, depth) })
    }
}

impl<'a> Node<'a> {
    fn with_raw_id(self, raw: sys::morris_node) -> Option<Self> {
        NodeId::from_raw(raw).map(|id| Self { id, ..self })
    }

    /// Its id, which does not borrow the record.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// `None` for the root.
    pub fn parent(self) -> Option<Self> {
        self.with_raw_id(unsafe { sys::morris_node_get_parent(self.record.raw, self.id.0) })
    }

    /// The first child continues this line, and the others are variations.
    pub fn children(self) -> impl ExactSizeIterator<Item = Node<'a>> + DoubleEndedIterator {
        let ids: Vec<NodeId> = unsafe {
            ffi::read_list(|buffer, capacity| {
                sys::morris_node_get_children(self.record.raw, self.id.0, buffer, capacity)
            })
        };
        ids.into_iter().map(move |id| Self { id, ..self })
    }

    /// The first child.
    pub fn first_child(self) -> Option<Self> {
        let mut first = sys::MORRIS_NODE_NONE;
        unsafe {
            sys::morris_node_get_children(self.record.raw, self.id.0, ptr::from_mut(&mut first), 1)
        };
        self.with_raw_id(first)
    }

    /// The nodes after this one, following each first child.
    pub fn main_line(self) -> impl Iterator<Item = Node<'a>> {
        iter::successors(self.first_child(), |node| node.first_child())
    }

    /// The number of turns from the root.
    pub fn depth(self) -> usize {
        unsafe { sys::morris_node_get_depth(self.record.raw, self.id.0) }
    }

    /// The turn that leads here; `None` for the root.
    pub fn turn(self) -> Option<Turn> {
        Turn::from_raw(unsafe { sys::morris_node_get_turn(self.record.raw, self.id.0) })
    }

    /// A new game at this position, with its history.
    pub fn to_game(self) -> Result<Game> {
        unsafe {
            create_handle(|out, _| sys::morris_node_create_game(self.record.raw, self.id.0, out))
                .map(|raw| Game::from_raw(raw))
        }
    }

    /// The mark of the turn.
    pub fn mark(self) -> Option<Mark> {
        Mark::from_code(unsafe { sys::morris_node_get_mark(self.record.raw, self.id.0) })
    }

    /// The comment after the turn, or `""`. The root's is the text before the first turn.
    pub fn comment(self) -> String {
        unsafe {
            ffi::write_text(|buffer, size| {
                sys::morris_node_get_comment(self.record.raw, self.id.0, buffer, size)
            })
        }
    }

    /// The comment that introduces a variation which starts with this turn, or `""`.
    pub fn intro(self) -> String {
        unsafe {
            ffi::write_text(|buffer, size| {
                sys::morris_node_get_intro(self.record.raw, self.id.0, buffer, size)
            })
        }
    }

    /// The time that the player had left after the turn.
    pub fn clock(self) -> Option<Duration> {
        let milliseconds = unsafe { sys::morris_node_get_clock(self.record.raw, self.id.0) };
        milliseconds.try_into().ok().map(Duration::from_millis)
    }

    /// The position's score from White's point of view, on the scale of
    /// [`Candidate::score`](crate::Candidate::score).
    pub fn evaluation(self) -> Option<i32> {
        Some(unsafe { sys::morris_node_get_evaluation(self.record.raw, self.id.0) })
            .filter(|&score| score != sys::MORRIS_EVALUATION_NONE)
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&unsafe {
            ffi::write_text(|buffer, size| {
                sys::morris_node_format_turn(self.record.raw, self.id.0, buffer, size)
            })
        })
    }
}

impl NodeMut<'_> {
    /// Plays a whole turn here, and returns the child that has it, existing or new.
    pub fn add_turn(&mut self, turn: Turn) -> Result<NodeId> {
        let mut child = sys::MORRIS_NODE_NONE;
        unsafe {
            check_detailed(|error| {
                sys::morris_node_add_turn(self.record.raw, self.id.0, turn.0, &mut child, error)
            })
        }?;
        Ok(NodeId(child))
    }

    /// Makes the line from the root to this node the start of the main line.
    pub fn promote(&mut self) -> Result<()> {
        check_status(unsafe { sys::morris_node_promote_variation(self.record.raw, self.id.0) })
    }

    /// Moves this node to `index` among its parent's children.
    pub fn move_to(&mut self, index: usize) -> Result<()> {
        check_status(unsafe { sys::morris_node_move_variation(self.record.raw, self.id.0, index) })
    }

    /// Deletes this node and its descendants.
    pub fn delete(self) -> Result<()> {
        check_status(unsafe { sys::morris_node_delete_variation(self.record.raw, self.id.0) })
    }

    /// Sets or removes the mark of the turn.
    pub fn set_mark(&mut self, mark: Option<Mark>) -> Result<()> {
        let code = mark.map_or(sys::MORRIS_MARK_NONE, Mark::code);
        check_status(unsafe { sys::morris_node_set_mark(self.record.raw, self.id.0, code) })
    }

    /// Sets the comment after the turn; `""` removes it.
    pub fn set_comment(&mut self, comment: &str) -> Result<()> {
        with_c_str(comment, |text| {
            check_status(unsafe { sys::morris_node_set_comment(self.record.raw, self.id.0, text) })
        })
    }

    /// Sets the comment that introduces a variation; `""` removes it.
    pub fn set_intro(&mut self, intro: &str) -> Result<()> {
        with_c_str(intro, |text| {
            check_status(unsafe { sys::morris_node_set_intro(self.record.raw, self.id.0, text) })
        })
    }

    /// Sets or removes the clock, in whole milliseconds.
    pub fn set_clock(&mut self, clock: Option<Duration>) -> Result<()> {
        let milliseconds =
            clock.map_or(-1, |clock| clock.as_millis().try_into().unwrap_or(i64::MAX));
        check_status(unsafe {
            sys::morris_node_set_clock(self.record.raw, self.id.0, milliseconds)
        })
    }

    /// Sets or removes the evaluation.
    pub fn set_evaluation(&mut self, score: Option<i32>) -> Result<()> {
        let score = score.unwrap_or(sys::MORRIS_EVALUATION_NONE);
        check_status(unsafe { sys::morris_node_set_evaluation(self.record.raw, self.id.0, score) })
    }
}
