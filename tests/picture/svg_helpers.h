/* svg_helpers.h: draws SVG pictures and inspects their text. Each function fails the test itself.
 */
#ifndef TESTS_SVG_HELPERS_H
#define TESTS_SVG_HELPERS_H

#include "support/testing.h"

/* Substrings that identify the parts of a picture in the default colors. */
#define WHITE_MAN "fill=\"#fffdf7\""
#define BLACK_MAN "fill=\"#24211f\""
#define LINE "#e8930c"
#define LAST_TURN "#2f7fb8"
#define REMOVAL "#c9302c"
#define HIGHLIGHT "stroke=\"#2e9e4f\""

typedef struct svg_location {
    double x, y, radius;
} svg_location;

/* Sets `options.struct_size`. Returns a static buffer. */
const char *draw_svg(const morris_game *game, morris_svg_options options);
svg_location locate_point(const morris_game *game, const morris_svg_options *options,
                          const char *point_name);

unsigned count_occurrences(const char *text, const char *substring);
/* The start of the element that contains the first occurrence of `substring`. */
const char *find_element(const char *svg, const char *substring);
/* The integer value of the first attribute called `name` at or after `element`. */
long get_attribute(const char *element, const char *name);

#endif
