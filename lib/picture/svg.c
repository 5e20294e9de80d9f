/* svg.c: validates the options of an SVG picture, and draws its layers from back to front. */
#include "picture/svg.h"

#include "base/sized_struct.h"

#include <string.h>

/* Collects the highlights into `*points`. Returns false if one is not on the board. */
[[nodiscard]] static bool read_highlights(const morris_svg_options *options,
                                          const morris_rules *rules, uint64_t *points)
{
    for (size_t i = 0; i < options->highlight_count; i++) {
        if (!options->highlights || (uint32_t)options->highlights[i] >= rules->point_count)
            return false;
        *points |= mrs_bit((unsigned)options->highlights[i]);
    }
    return true;
}

[[nodiscard]] static bool read_arrow_color(const morris_svg_options *options, size_t index,
                                           mrs_color *color)
{
    *color = MRS_DEFAULT_ARROW_COLOR;
    return !options->arrow_colors || mrs_parse_color(options->arrow_colors[index], color);
}

static bool are_arrows_valid(const morris_svg_options *options, const morris_rules *rules)
{
    mrs_color color = 0;
    for (size_t i = 0; i < options->arrow_count; i++)
        if (!options->arrows || !morris_turn_text(rules, options->arrows[i], nullptr, 0) ||
            !read_arrow_color(options, i, &color))
            return false;
    return true;
}

static void draw_picture(mrs_svg *svg, const morris_game *game, const morris_svg_options *options,
                         uint64_t highlights)
{
    const mrs_svg_geometry *geometry = &svg->geometry;
    const bool has_hands = !options->hide_hands;
    const bool has_caption = options->caption && *options->caption;
    const mrs_vec2 size = {geometry->width,
                           geometry->height + MRS_SVG_STRIP_HEIGHT * (has_hands + has_caption)};
    mrs_svg_begin_document(&svg->writer, size, options->width ? options->width : size.x,
                           morris_rules_title(morris_game_rules(game)));
    mrs_svg_draw_rectangle(&svg->writer, (mrs_vec2){}, size, 12, MRS_SVG_FILL, svg->palette.frame);
    mrs_svg_draw_board(svg);
    mrs_svg_draw_position(svg);
    mrs_svg_draw_highlights(svg, highlights);
    mrs_svg_draw_point_names(svg);
    mrs_color color = 0;
    for (size_t i = 0; i < options->arrow_count && read_arrow_color(options, i, &color); i++)
        mrs_svg_draw_arrow(svg, options->arrows[i], color);

    /* A strip looks centered if the lower border of the frame counts as part of it. */
    double y = geometry->height + (MRS_SVG_STRIP_HEIGHT - MRS_SVG_BORDER) / 2.0;
    if (has_hands) {
        mrs_svg_draw_hand(svg, game, MORRIS_WHITE, options->white_name, y);
        mrs_svg_draw_hand(svg, game, MORRIS_BLACK, options->black_name, y);
        y += MRS_SVG_STRIP_HEIGHT;
    }
    if (has_caption)
        mrs_svg_draw_label(&svg->writer, (mrs_vec2){size.x / 2, y}, size.x - 2 * MRS_SVG_BORDER,
                           mrs_get_foreground_color(svg->palette.frame), options->caption,
                           strlen(options->caption));
    mrs_svg_end_document(&svg->writer);
}

size_t morris_game_svg(const morris_game *game, const morris_svg_options *options, char *buffer,
                       size_t size)
{
    mrs_svg svg;
    svg.writer = mrs_make_string_writer(buffer, size);
    const morris_rules *rules = morris_game_rules(game);
    morris_svg_options settings;
    uint64_t highlights = 0;
    if (!game || mrs_read_sized_struct(options, &settings, sizeof settings, nullptr) ||
        !read_highlights(&settings, rules, &highlights) || !are_arrows_valid(&settings, rules) ||
        !mrs_init_palette(&svg.palette, rules, &settings))
        return 0;
    mrs_init_svg_geometry(&svg.geometry, rules, &settings);
    mrs_init_scene(&svg.scene, game, !settings.hide_last_turn, !settings.hide_lines);
    draw_picture(&svg, game, &settings, highlights);
    return svg.writer.length;
}
