/* svg_hands.c: draws the strip under the board. From each side's end inwards it has a triangle if
 * the side is to move, the side's name, and its men in hand. */
#include "picture/svg.h"

#include "base/numeric.h"
#include "position/setup.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

constexpr double MAN_RADIUS = 10;
constexpr double MAX_MAN_SPACING = 9;
constexpr uint32_t MAX_MEN_DRAWN = 12; /* The last man shows the full count. */
constexpr double NAME_OFFSET = 13;
constexpr double GAP = 6.5; /* After the name, and after the men. */

/* One side's half of the strip. */
typedef struct half_strip {
    mrs_vec2 origin;  /* Its outer end. */
    double direction; /* 1 or -1: the sign of x towards the middle. */
} half_strip;

static mrs_vec2 get_location(const half_strip *strip, double offset, double dy)
{
    return (mrs_vec2){strip->origin.x + strip->direction * offset, strip->origin.y + dy};
}

static void draw_side_to_move(mrs_svg *svg, const half_strip *strip)
{
    mrs_svg_begin_path(&svg->writer);
    mrs_svg_add_command(&svg->writer, 'M', get_location(strip, 0, -6));
    mrs_svg_add_command(&svg->writer, 'L', get_location(strip, 9, 0));
    mrs_svg_add_command(&svg->writer, 'L', get_location(strip, 0, 6));
    mrs_append_char(&svg->writer, 'Z');
    mrs_svg_end_path(&svg->writer, MRS_SVG_FILL, MRS_SIDE_TO_MOVE_COLOR);
}

static void draw_man(mrs_svg *svg, mrs_vec2 center, double radius, mrs_color color)
{
    mrs_svg_draw_circle(&svg->writer, center, radius, MRS_SVG_FILL MRS_SVG_STROKE, color,
                        mrs_get_contrast_color(color, 60));
}

void mrs_svg_draw_hand(mrs_svg *svg, const morris_game *game, morris_side side, const char *name,
                       double y)
{
    const double width = svg->geometry.width;
    const half_strip strip = side == MORRIS_WHITE ? (half_strip){{MRS_SVG_BORDER, y}, 1}
                                                  : (half_strip){{width - MRS_SVG_BORDER, y}, -1};
    if (side == morris_game_side(game) && !morris_game_outcome(game))
        draw_side_to_move(svg, &strip);

    /* The name has priority; the men overlap as much as the remaining width requires. */
    const char *label = name ? name : mrs_get_side_name((unsigned)side);
    double free_width = width / 2 - MRS_SVG_BORDER - NAME_OFFSET - 2 * (GAP + MAN_RADIUS);
    double label_width = fmin(mrs_svg_estimate_text_width(label, strlen(label)), free_width);
    mrs_svg_draw_label(&svg->writer, get_location(&strip, NAME_OFFSET + label_width / 2, 0),
                       free_width, mrs_get_foreground_color(svg->palette.frame), label,
                       strlen(label));

    const mrs_color color = svg->palette.men[side];
    const uint32_t hand = morris_game_hand(game, side);
    const double spacing = fmin(MAX_MAN_SPACING, (free_width - label_width) / MAX_MEN_DRAWN);
    const double first_offset = NAME_OFFSET + label_width + GAP + MAN_RADIUS;
    mrs_vec2 center = get_location(&strip, first_offset, 0);
    for (uint32_t man = 0; man < mrs_min(hand, MAX_MEN_DRAWN); man++) {
        center = get_location(&strip, first_offset + man * spacing, 0);
        draw_man(svg, center, MAN_RADIUS, color);
    }
    if (hand) {
        char count[12];
        int length = snprintf(count, sizeof count, "%u", hand);
        mrs_svg_draw_label(&svg->writer, center, length == 1 ? 8 : 15,
                           mrs_get_foreground_color(color), count, (size_t)length);
    } else if (name) {
        draw_man(svg, center, MAN_RADIUS / 2, color); /* A player's name does not give the color. */
    }
}
