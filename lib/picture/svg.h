/* svg.h: the state of an SVG picture of a position, and the layers that it is drawn in. */
#ifndef MRS_SVG_H
#define MRS_SVG_H

#include "picture/scene.h"
#include "picture/svg_geometry.h"
#include "picture/svg_palette.h"

typedef struct mrs_svg {
    mrs_string_writer writer;
    mrs_svg_geometry geometry;
    mrs_palette palette;
    mrs_scene scene;
} mrs_svg;

/* svg_board.c */

/* The surface, edges, empty points and axis labels. */
void mrs_svg_draw_board(mrs_svg *svg);
void mrs_svg_draw_point_names(mrs_svg *svg);

/* svg_position.c */

/* The complete lines, the last turn, the marks and the men. */
void mrs_svg_draw_position(mrs_svg *svg);
void mrs_svg_draw_highlights(mrs_svg *svg, uint64_t points);
/* `turn` must be a turn on this board. */
void mrs_svg_draw_arrow(mrs_svg *svg, morris_turn turn, mrs_color color);

/* svg_hands.c */

/* One half of the strip whose vertical center is `y`. A null `name` is the side's default. */
void mrs_svg_draw_hand(mrs_svg *svg, const morris_game *game, morris_side side, const char *name,
                       double y);

#endif
