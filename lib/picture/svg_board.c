/* svg_board.c: draws the empty board and its labels. */
#include "picture/svg.h"

#include <math.h>
#include <string.h>

static void draw_surface(mrs_svg *svg)
{
    const mrs_svg_geometry *geometry = &svg->geometry;
    const double border = geometry->border;
    if (geometry->is_round)
        mrs_svg_draw_circle(&svg->writer, geometry->center, geometry->disc_radius, MRS_SVG_FILL,
                            svg->palette.board);
    else
        mrs_svg_draw_rectangle(
            &svg->writer, (mrs_vec2){border, border},
            (mrs_vec2){geometry->width - 2 * border, geometry->height - 2 * border}, 6,
            MRS_SVG_FILL, svg->palette.board);
}

/* Draws either the occluded edges, as curves, or all the others, as one path. */
static void draw_edges(mrs_svg *svg, bool are_occluded, const char *stroke_style)
{
    const mrs_svg_geometry *geometry = &svg->geometry;
    const mrs_layout *layout = &geometry->layout;
    bool is_path_open = false;
    for (unsigned from = 0; from < layout->point_count; from++) {
        uint64_t occluded = layout->occluded_edges[from];
        uint64_t neighbors = are_occluded ? occluded : layout->rules->neighbors[from] & ~occluded;
        for (uint64_t ends = mrs_get_bits_above(neighbors, from); ends; is_path_open = true) {
            unsigned to = mrs_pop_lsb(&ends);
            if (!is_path_open)
                mrs_svg_begin_path(&svg->writer);
            mrs_svg_add_command(&svg->writer, 'M', geometry->points[from]);
            if (are_occluded) {
                mrs_svg_add_command(&svg->writer, 'Q', mrs_get_control_point(geometry, from, to));
                mrs_svg_add_command(&svg->writer, ' ', geometry->points[to]);
            } else {
                mrs_svg_add_segment(&svg->writer, geometry, from, to);
            }
        }
    }
    if (is_path_open)
        mrs_svg_end_path(&svg->writer, " fill=\"none\"" MRS_SVG_STROKE " %s",
                         mrs_get_foreground_color(svg->palette.board), stroke_style);
}

static void draw_hexagon(mrs_svg *svg, mrs_vec2 center)
{
    double corner_distance = svg->geometry.cell_radius / cos(M_PI / 6);
    mrs_svg_begin_path(&svg->writer);
    for (int corner = 0; corner < 6; corner++) {
        double angle = svg->geometry.corner_angle + corner * M_PI / 3;
        mrs_svg_add_command(&svg->writer, corner ? 'L' : 'M',
                            (mrs_vec2){center.x + corner_distance * cos(angle),
                                       center.y + corner_distance * sin(angle)});
    }
    mrs_append_char(&svg->writer, 'Z');
    mrs_svg_end_path(&svg->writer, MRS_SVG_FILL MRS_SVG_STROKE " stroke-width=\"2\"",
                     mrs_get_contrast_color(svg->palette.board, 10),
                     mrs_get_contrast_color(svg->palette.board, 65));
}

/* The color inside an empty point. */
static mrs_color get_point_color(const mrs_svg *svg)
{
    return svg->geometry.point_shape == MRS_POINT_HOLE ? mrs_darken_color(svg->palette.board, 62)
                                                       : svg->palette.board;
}

static void draw_point(mrs_svg *svg, mrs_vec2 center)
{
    const mrs_svg_geometry *geometry = &svg->geometry;
    const mrs_color board = svg->palette.board;
    const double radius = geometry->cell_radius;
    if (geometry->point_shape == MRS_POINT_SQUARE)
        mrs_svg_draw_rectangle(&svg->writer, (mrs_vec2){center.x - radius, center.y - radius},
                               (mrs_vec2){2 * radius, 2 * radius}, radius / 4, MRS_SVG_FILL,
                               mrs_get_contrast_color(board, 12));
    else if (geometry->point_shape == MRS_POINT_HEXAGON)
        draw_hexagon(svg, center);
    else if (geometry->point_shape == MRS_POINT_HOLE)
        mrs_svg_draw_circle(&svg->writer, center, radius, MRS_SVG_FILL, get_point_color(svg));
    else if (geometry->label_style == MRS_LABELS_ON_POINTS)
        mrs_svg_draw_circle(&svg->writer, center, 0.8 * radius,
                            MRS_SVG_FILL MRS_SVG_STROKE " stroke-width=\"2\"", board,
                            mrs_get_foreground_color(board));
    else
        mrs_svg_draw_circle(&svg->writer, center, 6, MRS_SVG_FILL, mrs_get_foreground_color(board));
}

static void draw_axis_labels(mrs_svg *svg)
{
    const mrs_svg_geometry *geometry = &svg->geometry;
    const mrs_layout *layout = &geometry->layout;
    const mrs_color color = mrs_get_foreground_color(svg->palette.frame);
    const double border = geometry->border;
    for (unsigned point = 0; point < layout->point_count; point++) {
        const char *column_label = layout->rules->point_names[point];
        const char *row_label = column_label + layout->column_label_lengths[point];
        mrs_vec2 center = geometry->points[point];
        if (mrs_is_first_in_column(layout, point))
            mrs_svg_draw_label(&svg->writer, (mrs_vec2){center.x, geometry->height - border / 2},
                               border, color, column_label, (size_t)(row_label - column_label));
        if (mrs_is_first_in_row(layout, point))
            mrs_svg_draw_label(&svg->writer, (mrs_vec2){border / 2, center.y}, border, color,
                               row_label, strlen(row_label));
    }
}

void mrs_svg_draw_board(mrs_svg *svg)
{
    const mrs_layout *layout = &svg->geometry.layout;
    bool is_dense = morris_rules_edge_count(layout->rules) > 4 * (size_t)layout->point_count;
    draw_surface(svg);
    draw_edges(svg, true, "stroke-width=\"1.5\" stroke-dasharray=\"1 5\"");
    draw_edges(svg, false, is_dense ? "stroke-width=\"1\" opacity=\".6\"" : "stroke-width=\"3\"");
    for (unsigned point = 0; point < layout->point_count; point++)
        draw_point(svg, svg->geometry.points[point]);
    if (svg->geometry.label_style == MRS_LABELS_ON_AXES)
        draw_axis_labels(svg);
}

void mrs_svg_draw_point_names(mrs_svg *svg)
{
    const mrs_svg_geometry *geometry = &svg->geometry;
    const bool is_on_point = geometry->label_style == MRS_LABELS_ON_POINTS;
    if (!is_on_point && geometry->label_style != MRS_LABELS_BESIDE_POINTS)
        return;
    for (unsigned point = 0; point < geometry->layout.point_count; point++) {
        const char *name = geometry->layout.rules->point_names[point];
        morris_side owner = mrs_get_scene_owner(&svg->scene, point);
        mrs_color background = !is_on_point                ? svg->palette.board
                               : owner == MORRIS_SIDE_NONE ? get_point_color(svg)
                                                           : svg->palette.men[owner];
        if (!is_on_point || !mrs_test_bit(svg->scene.marks, point)) /* A name would hide a mark. */
            mrs_svg_draw_label(&svg->writer, geometry->name_centers[point],
                               is_on_point ? 1.5 * geometry->radius : INFINITY,
                               mrs_get_foreground_color(background), name, strlen(name));
    }
}
