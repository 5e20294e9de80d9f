/* bind_picture.c: <morris/picture.h>. */
#include "function.h"

BIND(TEXT, game_diagram, GAME(game))

FUNCTION("str", game_draw_diagram, GAME(game), FLAG(last_turn), FLAG(lines), FLAG(color),
         FLAG(flip))
{
    const morris_diagram_options options = {.struct_size = sizeof options,
                                            .show_last_turn = last_turn,
                                            .show_lines = lines,
                                            .use_color = color,
                                            .flip = flip};
    RETURN_TEXT(morris_game_draw_diagram, game, &options);
}

/* The parameters that determine where the points are drawn, and their options. */
#define LAYOUT_PARAMETERS LIMIT32(width), FLAG(coordinates), FLAG(flip), FLAG(straight_edges)
#define LAYOUT_FIELDS                                                                            \
    .struct_size = sizeof(morris_svg_options), .width = width, .hide_coordinates = !coordinates, \
    .flip = flip, .straight_edges = straight_edges
#define COLOR(name) OPTIONAL(TEXT(name))

FUNCTION("str", game_svg, GAME(game), LAYOUT_PARAMETERS, FLAG(hands), FLAG(last_turn), FLAG(lines),
         SIZE(highlight_count), INPUT_ARRAY(morris_point, highlights, highlight_count),
         TURN_TUPLE(arrows), TEXT_TUPLE(arrow_colors, arrows.count), OPTIONAL(TEXT(caption)),
         OPTIONAL(TEXT(white_name)), OPTIONAL(TEXT(black_name)), COLOR(white), COLOR(black),
         COLOR(board), COLOR(surround), COLOR(highlight), COLOR(last_turn_marker), COLOR(line))
{
    const morris_svg_options options = {
        LAYOUT_FIELDS,           .hide_hands = !hands,         .hide_last_turn = !last_turn,
        .hide_lines = !lines,    .highlights = highlights,     .highlight_count = highlight_count,
        .arrows = arrows.values, .arrow_count = arrows.count,  .arrow_colors = arrow_colors,
        .caption = caption,      .white_name = white_name,     .black_name = black_name,
        .white_color = white,    .black_color = black,         .board_color = board,
        .frame_color = surround, .highlight_color = highlight, .last_turn_color = last_turn_marker,
        .line_color = line,
    };
    grow_scratch(frame, 1 << 15); /* Enough for every shipped board, so none is drawn twice. */
    RETURN_TEXT(morris_game_svg, game, &options);
}

FUNCTION("str | None", svg_find_point, RULES(rules), DOUBLE(x), DOUBLE(y), LAYOUT_PARAMETERS)
{
    const morris_svg_options options = {LAYOUT_FIELDS};
    return build_point(frame, morris_svg_find_point(rules, &options, x, y));
}

/* The center and the radius. */
FUNCTION("tuple[float, float, float]", svg_locate_point, RULES(rules), POINT(point),
         LAYOUT_PARAMETERS)
{
    const morris_svg_options options = {LAYOUT_FIELDS};
    double x, y, radius;
    if (!check_status(frame, morris_svg_locate_point(rules, &options, point, &x, &y, &radius)))
        return nullptr;
    return TUPLE((x), (y), (radius));
}

FUNCTION("str", record_plot_evaluations, RECORD(record), LIMIT32(width), LIMIT32(height),
         UINT32(current_node))
{
    const morris_plot_options options = {.struct_size = sizeof options,
                                         .width = width,
                                         .height = height,
                                         .current_node = current_node};
    RETURN_TEXT(morris_record_plot_evaluations, record, &options);
}
