/* svg_writer.h: writes SVG elements and escaped text.
 *
 * Coordinates are rounded to integers, because the format of a fraction depends on the caller's
 * locale. A `style` is a printf format for further attributes, and must contain no user text. */
#ifndef MRS_SVG_WRITER_H
#define MRS_SVG_WRITER_H

#include "base/text.h"
#include "picture/layout.h"

/* 0xRRGGBB. */
typedef unsigned mrs_color;

/* Parts of a `style`. Each takes one mrs_color. */
#define MRS_SVG_FILL " fill=\"#%06x\""
#define MRS_SVG_STROKE " stroke=\"#%06x\""

constexpr int MRS_SVG_FONT_SIZE = 15;

/* Rounds halves up, even if floating-point error has left them slightly low, so that the output is
 * the same on every machine. */
long mrs_svg_round(double length);

/* Opens the `<svg>` element, with a `viewBox` of `size` that is displayed `display_width` pixels
 * wide. `title` is user text, and may be empty. */
void mrs_svg_begin_document(mrs_string_writer *writer, mrs_vec2 size, double display_width,
                            const char *title);
void mrs_svg_end_document(mrs_string_writer *writer);

void mrs_svg_draw_circle(mrs_string_writer *writer, mrs_vec2 center, double radius,
                         const char *style, ...) MRS_PRINTF(4, 5);
void mrs_svg_draw_rectangle(mrs_string_writer *writer, mrs_vec2 top_left, mrs_vec2 size,
                            double corner_radius, const char *style, ...) MRS_PRINTF(5, 6);

/* A `<path>` is mrs_svg_begin_path(), its commands, and mrs_svg_end_path(). */
void mrs_svg_begin_path(mrs_string_writer *writer);
/* `command` is 'M' (move), 'L' (line), 'Q' (control point) or ' ' (the end of a curve). */
void mrs_svg_add_command(mrs_string_writer *writer, char command, mrs_vec2 location);
/* Adds the shorter circular arc of `radius` from the current point to `end`. */
void mrs_svg_add_arc(mrs_string_writer *writer, double radius, bool is_clockwise, mrs_vec2 end);
void mrs_svg_end_path(mrs_string_writer *writer, const char *style, ...) MRS_PRINTF(2, 3);

/* Writes a `<title>` element for the user text `title`. */
void mrs_svg_write_title(mrs_string_writer *writer, const char *title);

/* Draws `length` bytes of user text centered on `center`, in a smaller font if it would otherwise
 * exceed `max_width`. */
void mrs_svg_draw_label(mrs_string_writer *writer, mrs_vec2 center, double max_width,
                        mrs_color color, const char *text, size_t length);

/* The width of text at MRS_SVG_FONT_SIZE. It overestimates, since the viewer chooses the font. */
double mrs_svg_estimate_text_width(const char *text, size_t length);

#endif
