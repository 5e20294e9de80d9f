/* svg_palette.h: the colors of an SVG board. */
#ifndef MRS_SVG_PALETTE_H
#define MRS_SVG_PALETTE_H

#include <morris/picture.h>

#include "picture/svg_writer.h"

typedef struct mrs_palette {
    mrs_color men[2]; /* Indexed by side. */
    mrs_color board, frame, highlight, last_turn, line;
} mrs_palette;

/* The colors that no option changes. */
constexpr mrs_color MRS_REMOVAL_COLOR = 0xc9302c; /* Also that of a losing line. */
constexpr mrs_color MRS_SIDE_TO_MOVE_COLOR = 0xffc857;
constexpr mrs_color MRS_DEFAULT_ARROW_COLOR = 0x8e3fc0;

/* Sets the default colors for `rules`, and then those of `options`. Returns false if one is
 * malformed. */
[[nodiscard]] bool mrs_init_palette(mrs_palette *palette, const morris_rules *rules,
                                    const morris_svg_options *options);

/* Parses "#rgb" or "#rrggbb". A null `text` is valid, and leaves `*color` unchanged. */
[[nodiscard]] bool mrs_parse_color(const char *text, mrs_color *color);

/* Blends `background` by `percent` towards near-black if it is light, or towards near-white if it
 * is dark. */
mrs_color mrs_get_contrast_color(mrs_color background, unsigned percent);

/* The color for text and edges on `background`. */
static inline mrs_color mrs_get_foreground_color(mrs_color background)
{
    return mrs_get_contrast_color(background, 85);
}

/* Blends `color` by `percent` towards black. */
mrs_color mrs_darken_color(mrs_color color, unsigned percent);

#endif
