//! A position drawn as text or as SVG.

use crate::error::{Error, ErrorKind, Result};
use crate::ffi::{self, as_c_str_or_null, to_c_string};
use crate::{Game, NodeId, Point, Record, Rules, Turn, sys};
use std::{fmt, ptr};

/// What [`Game::svg_with`] draws. By default, everything. A color is `"#rrggbb"` or `"#rgb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SvgOptions<'a> {
    width: u32,
    highlights: &'a [Point],
    caption: Option<&'a str>,
    hide_coordinates: bool,
    hide_hands: bool,
    hide_last_turn: bool,
    hide_lines: bool,
    flip: bool,
    straight_edges: bool,
    arrows: &'a [Turn],
    arrow_colors: &'a [&'a str],
    white_name: Option<&'a str>,
    black_name: Option<&'a str>,
    white_color: Option<&'a str>,
    black_color: Option<&'a str>,
    board_color: Option<&'a str>,
    frame_color: Option<&'a str>,
    highlight_color: Option<&'a str>,
    last_turn_color: Option<&'a str>,
    line_color: Option<&'a str>,
}

impl<'a> SvgOptions<'a> {
    setters! {
        /// In pixels; the default suits the board.
        width: u32,
        /// Points to ring, such as where a man may go.
        highlights: &'a [Point],
        /// Plain text to show under the board.
        caption: &'a str,
        /// Leaves out the coordinates, or the names of the points.
        hide_coordinates: bool,
        /// Leaves out the men in hand and the side to move.
        hide_hands: bool,
        /// Leaves out the traces of the last turn.
        hide_last_turn: bool,
        /// Leaves out the emphasis on complete lines.
        hide_lines: bool,
        /// Rotates the board by 180 degrees. A board with gravity is mirrored instead.
        flip: bool,
        /// Draws a ring of points as a polygon instead of a circle.
        straight_edges: bool,
        /// Turns to point out, legal or not.
        arrows: &'a [Turn],
        /// The colors of the first arrows. The others get the default.
        arrow_colors: &'a [&'a str],
        /// The label of White's hand.
        white_name: &'a str,
        /// The label of Black's hand.
        black_name: &'a str,
        /// The color of White's men.
        white_color: &'a str,
        /// The color of Black's men.
        black_color: &'a str,
        /// The color of the board.
        board_color: &'a str,
        /// The color around the board.
        frame_color: &'a str,
        /// The color of the highlights.
        highlight_color: &'a str,
        /// The color of the last move's markers.
        last_turn_color: &'a str,
        /// The color of the bands on complete lines.
        line_color: &'a str,
    }

    /// The C form of the options that determine where points are drawn.
    fn to_raw_layout(self) -> sys::morris_svg_options {
        sized!(morris_svg_options,
            width: self.width,
            hide_coordinates: self.hide_coordinates.into(),
            flip: self.flip.into(),
            straight_edges: self.straight_edges.into(),
        )
    }
}

/// Options of [`Game::diagram_with`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DiagramOptions {
    show_last_turn: bool,
    show_lines: bool,
    use_color: bool,
    flip: bool,
}

impl DiagramOptions {
    setters! {
        /// Marks the last turn's man, its origin and the men that it removed.
        show_last_turn: bool,
        /// Marks the men of complete lines.
        show_lines: bool,
        /// Adds ANSI escape sequences for color.
        use_color: bool,
        /// As [`SvgOptions::flip`].
        flip: bool,
    }
}

/// Pictures.
impl Game {
    /// The position as one `<svg>` element, which is a complete file and can also be part of HTML.
    pub fn svg(&self) -> String {
        unsafe {
            ffi::write_document(|buffer, size| {
                sys::morris_game_svg(self.raw, ptr::null(), buffer, size)
            })
        }
    }

    /// As [`svg`](Self::svg), with options. It fails if a color is malformed, or if a highlight or
    /// an arrow is not on the board.
    pub fn svg_with(&self, options: SvgOptions<'_>) -> Result<String> {
        // A CString's bytes do not move when the vector grows.
        let mut strings = Vec::new();
        let mut pass_text = |text: Option<&str>| -> Result<_> {
            strings.push(text.map(to_c_string).transpose()?);
            Ok(strings.last().map_or(ptr::null(), as_c_str_or_null))
        };
        let arrow_colors = (0..options.arrows.len())
            .map(|index| pass_text(options.arrow_colors.get(index).copied()))
            .collect::<Result<Vec<_>>>()?;
        let raw = sys::morris_svg_options {
            hide_hands: options.hide_hands.into(),
            hide_last_turn: options.hide_last_turn.into(),
            hide_lines: options.hide_lines.into(),
            highlights: options.highlights.as_ptr().cast(),
            highlight_count: options.highlights.len(),
            arrows: options.arrows.as_ptr().cast(),
            arrow_count: options.arrows.len(),
            arrow_colors: arrow_colors.as_ptr(),
            caption: pass_text(options.caption)?,
            white_name: pass_text(options.white_name)?,
            black_name: pass_text(options.black_name)?,
            white_color: pass_text(options.white_color)?,
            black_color: pass_text(options.black_color)?,
            board_color: pass_text(options.board_color)?,
            frame_color: pass_text(options.frame_color)?,
            highlight_color: pass_text(options.highlight_color)?,
            last_turn_color: pass_text(options.last_turn_color)?,
            line_color: pass_text(options.line_color)?,
            ..options.to_raw_layout()
        };
        let svg = unsafe {
            ffi::write_document(|buffer, size| sys::morris_game_svg(self.raw, &raw, buffer, size))
        };
        if svg.is_empty() {
            let message = "a color is malformed, or a highlight or arrow is not on the board";
            return Err(Error::new(ErrorKind::Argument, message));
        }
        Ok(svg)
    }

    /// The board as text, as it displays, with options for interactive play.
    pub fn diagram_with(&self, options: DiagramOptions) -> String {
        let raw = sized!(morris_diagram_options,
            show_last_turn: options.show_last_turn.into(),
            show_lines: options.show_lines.into(),
            use_color: options.use_color.into(),
            flip: options.flip.into(),
        );
        unsafe {
            ffi::write_document(|buffer, size| {
                sys::morris_game_draw_diagram(self.raw, &raw, buffer, size)
            })
        }
    }
}

/// Options of [`Record::plot_evaluations`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlotOptions {
    width: u32,
    height: u32,
    current_node: Option<NodeId>,
}

impl PlotOptions {
    setters! {
        /// In pixels; by default 640.
        width: u32,
        /// In pixels; by default a quarter of the width.
        height: u32,
        /// The node to indicate with a vertical line.
        current_node: NodeId,
    }
}

/// The evaluation graph.
impl Record {
    /// The evaluations of the main line, which [`evaluate_turns`](Self::evaluate_turns) stores, as
    /// an SVG graph.
    pub fn plot_evaluations(&self, options: PlotOptions) -> Result<String> {
        let raw = sized!(morris_plot_options, width: options.width, height: options.height,
            current_node: options.current_node.map_or(sys::MORRIS_NODE_NONE, |node| node.0));
        let svg = unsafe {
            ffi::write_document(|buffer, size| {
                sys::morris_record_plot_evaluations(self.raw, &raw, buffer, size)
            })
        };
        if svg.is_empty() {
            return Err(Error::new(
                ErrorKind::Argument,
                format!("{options:?} are invalid for this record"),
            ));
        }
        Ok(svg)
    }
}

/// Hit testing. Coordinates are pixels from the top left of a picture drawn with the same options.
impl Rules {
    /// The point that a click or touch at (`x`, `y`) selects.
    pub fn find_point_in_svg(&self, options: SvgOptions<'_>, x: f64, y: f64) -> Option<Point> {
        Point::from_raw(unsafe {
            sys::morris_svg_find_point(self.raw, &options.to_raw_layout(), x, y)
        })
    }

    /// The `(x, y, radius)` of a man on `point`.
    pub fn locate_point_in_svg(
        &self,
        options: SvgOptions<'_>,
        point: Point,
    ) -> Option<(f64, f64, f64)> {
        let (mut x, mut y, mut radius) = (0.0, 0.0, 0.0);
        let status = unsafe {
            sys::morris_svg_locate_point(
                self.raw,
                &options.to_raw_layout(),
                point.0,
                &mut x,
                &mut y,
                &mut radius,
            )
        };
        (status == sys::MORRIS_OK).then_some((x, y, radius))
    }
}

/// The board in ASCII. Every line ends in a newline.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = unsafe {
            ffi::write_document(|buffer, n| sys::morris_game_diagram(self.raw, buffer, n))
        };
        f.write_str(&text)
    }
}
