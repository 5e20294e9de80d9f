/* svg_position.c: draws a position: men, marks, lines, the last turn, highlights and
 * arrows. */
#include "picture/svg.h"

#include <math.h>

static void draw_men(mrs_svg *svg, morris_side side)
{
    const mrs_svg_geometry *geometry = &svg->geometry;
    const mrs_color color = svg->palette.men[side];
    for (uint64_t men = svg->scene.men[side]; men;) {
        mrs_vec2 center = geometry->points[mrs_pop_lsb(&men)];
        if (geometry->point_shape != MRS_POINT_HOLE) /* The shadow. */
            mrs_svg_draw_circle(&svg->writer, (mrs_vec2){center.x + 1, center.y + 3},
                                geometry->radius, " opacity=\".25\"");
        mrs_svg_draw_circle(&svg->writer, center, geometry->radius,
                            MRS_SVG_FILL MRS_SVG_STROKE " stroke-width=\"1.5\"", color,
                            mrs_darken_color(color, 58));
        if (geometry->label_style != MRS_LABELS_ON_POINTS) /* A decorative groove. */
            mrs_svg_draw_circle(&svg->writer, center, 0.62 * geometry->radius,
                                " fill=\"none\"" MRS_SVG_STROKE " stroke-width=\"1.5\"",
                                mrs_get_contrast_color(color, 18));
    }
}

/* The member of `points` that is nearest to `origin` if `sign` is 1, or farthest if it is -1. */
static unsigned find_extreme_point(const mrs_svg_geometry *geometry, uint64_t points,
                                   unsigned origin, double sign)
{
    const mrs_vec2 *centers = geometry->points;
    unsigned best = mrs_find_lsb(points);
    while (points) {
        unsigned point = mrs_pop_lsb(&points);
        double gain = mrs_get_distance(centers[origin], centers[best]) -
                      mrs_get_distance(centers[origin], centers[point]);
        if (sign * gain > 1e-6)
            best = point;
    }
    return best;
}

/* A line is an unordered set, so its path starts at an extreme point and always continues to the
 * nearest unvisited one. It is closed if it forms a cycle of edges, such as a square. */
static void add_line_to_path(mrs_svg *svg, uint64_t points)
{
    const mrs_svg_geometry *geometry = &svg->geometry;
    const mrs_layout *layout = &geometry->layout;
    const unsigned first = find_extreme_point(geometry, points, mrs_find_lsb(points), -1);
    unsigned last = first;
    mrs_svg_add_command(&svg->writer, 'M', geometry->points[first]);
    for (uint64_t unvisited = points & ~mrs_bit(first); unvisited; unvisited &= ~mrs_bit(last)) {
        unsigned next = find_extreme_point(geometry, unvisited, last, 1);
        mrs_svg_add_segment(&svg->writer, geometry, last, next);
        last = next;
    }
    if (mrs_popcount(points) > 3 &&
        mrs_test_bit(layout->rules->neighbors[last] & ~layout->occluded_edges[last], first))
        mrs_svg_add_segment(&svg->writer, geometry, last, first);
}

static void draw_lines(mrs_svg *svg)
{
    const mrs_scene *scene = &svg->scene;
    const mrs_color color = scene->has_losing_lines ? MRS_REMOVAL_COLOR : svg->palette.line;
    if (!scene->line_count)
        return;
    mrs_svg_begin_path(&svg->writer);
    for (size_t i = 0; i < scene->line_count; i++)
        add_line_to_path(svg, scene->lines[i]);
    mrs_svg_end_path(&svg->writer, " fill=\"none\"" MRS_SVG_STROKE " stroke-width=\"9\"", color);
    for (uint64_t points = scene->line_points; points;)
        mrs_svg_draw_circle(&svg->writer, svg->geometry.points[mrs_pop_lsb(&points)],
                            svg->geometry.radius + 4, MRS_SVG_FILL, color);
}

static void draw_cross(mrs_svg *svg, unsigned point, mrs_color color, int stroke_width)
{
    const mrs_vec2 center = svg->geometry.points[point];
    const double arm = 0.42 * svg->geometry.radius;
    mrs_svg_begin_path(&svg->writer);
    for (int slope = -1; slope <= 1; slope += 2) {
        mrs_svg_add_command(&svg->writer, 'M', (mrs_vec2){center.x - arm, center.y - slope * arm});
        mrs_svg_add_command(&svg->writer, 'L', (mrs_vec2){center.x + arm, center.y + slope * arm});
    }
    mrs_svg_end_path(&svg->writer, MRS_SVG_STROKE " stroke-width=\"%d\"", color, stroke_width);
}

/* The dashed outline of a man who has just left `point`. */
static void draw_vacated_point(mrs_svg *svg, unsigned point, mrs_color color)
{
    mrs_svg_draw_circle(&svg->writer, svg->geometry.points[point], 0.85 * svg->geometry.radius,
                        MRS_SVG_FILL MRS_SVG_STROKE " stroke-width=\"2\" stroke-dasharray=\"3 5\"",
                        svg->palette.board, color);
}

static void draw_last_turn(mrs_svg *svg)
{
    const mrs_svg_geometry *geometry = &svg->geometry;
    const mrs_turn_points *turn = &svg->scene.last_turn;
    const mrs_color color = svg->palette.last_turn;
    if (turn->origin != MORRIS_POINT_NONE) {
        mrs_svg_begin_path(&svg->writer);
        mrs_svg_add_command(&svg->writer, 'M', geometry->points[turn->origin]);
        mrs_svg_add_segment(&svg->writer, geometry, (unsigned)turn->origin,
                            (unsigned)turn->destination);
        mrs_svg_end_path(&svg->writer, " fill=\"none\"" MRS_SVG_STROKE " stroke-width=\"6\"",
                         color);
        draw_vacated_point(svg, (unsigned)turn->origin, color);
    }
    if (turn->destination != MORRIS_POINT_NONE)
        mrs_svg_draw_circle(&svg->writer, geometry->points[turn->destination], geometry->radius + 5,
                            MRS_SVG_FILL, color);
    for (uint64_t removed = turn->removed; removed;) {
        unsigned point = mrs_pop_lsb(&removed);
        draw_vacated_point(svg, point, MRS_REMOVAL_COLOR);
        draw_cross(svg, point, MRS_REMOVAL_COLOR, 4);
    }
}

/* A mark is a disc with a cross, small enough to leave the last turn's outline visible. */
static void draw_marks(mrs_svg *svg)
{
    const mrs_color color = mrs_get_contrast_color(svg->palette.board, 55);
    for (uint64_t marks = svg->scene.marks; marks;) {
        unsigned point = mrs_pop_lsb(&marks);
        mrs_svg_draw_circle(&svg->writer, svg->geometry.points[point], 0.74 * svg->geometry.radius,
                            MRS_SVG_FILL, color);
        draw_cross(svg, point, svg->palette.board, 3);
    }
}

void mrs_svg_draw_position(mrs_svg *svg)
{
    draw_lines(svg);
    draw_last_turn(svg);
    draw_marks(svg);
    draw_men(svg, MORRIS_WHITE);
    draw_men(svg, MORRIS_BLACK);
}

void mrs_svg_draw_highlights(mrs_svg *svg, uint64_t points)
{
    while (points) {
        unsigned point = mrs_pop_lsb(&points);
        bool has_man = mrs_get_scene_owner(&svg->scene, point) != MORRIS_SIDE_NONE;
        mrs_svg_draw_circle(&svg->writer, svg->geometry.points[point], svg->geometry.radius + 2,
                            MRS_SVG_STROKE " stroke-width=\"4\"" MRS_SVG_FILL
                                           " fill-opacity=\"%s\"",
                            svg->palette.highlight, svg->palette.highlight, has_man ? "0" : ".18");
    }
}

/* Draws a shaft and a head as one polygon, so that they have uniform opacity. */
static void draw_move_arrow(mrs_svg *svg, mrs_vec2 from, mrs_vec2 to, mrs_color color)
{
    const double radius = svg->geometry.radius, length = mrs_get_distance(from, to);
    const mrs_vec2 direction = {(to.x - from.x) / length, (to.y - from.y) / length};
    const double tail = 0.4 * radius, neck = length - 1.1 * radius;
    const double shaft = 0.2 * radius, head = 0.6 * radius; /* Half widths. */
    /* x is along the arrow, and y is across it. */
    const mrs_vec2 outline[] = {{tail, shaft}, {neck, shaft},  {neck, head},  {length, 0},
                                {neck, -head}, {neck, -shaft}, {tail, -shaft}};
    mrs_svg_begin_path(&svg->writer);
    for (size_t i = 0; i < MRS_COUNT_OF(outline); i++)
        mrs_svg_add_command(
            &svg->writer, i ? 'L' : 'M',
            (mrs_vec2){from.x + outline[i].x * direction.x - outline[i].y * direction.y,
                       from.y + outline[i].x * direction.y + outline[i].y * direction.x});
    mrs_append_char(&svg->writer, 'Z');
    mrs_svg_end_path(&svg->writer, MRS_SVG_FILL " opacity=\".85\"", color);
}

void mrs_svg_draw_arrow(mrs_svg *svg, morris_turn turn, mrs_color color)
{
    const mrs_svg_geometry *geometry = &svg->geometry;
    const mrs_turn_points points = mrs_get_turn_points(turn);
    if (points.origin != MORRIS_POINT_NONE && points.origin != points.destination)
        draw_move_arrow(svg, geometry->points[points.origin], geometry->points[points.destination],
                        color);
    else if (points.destination != MORRIS_POINT_NONE)
        mrs_svg_draw_circle(
            &svg->writer, geometry->points[points.destination], 0.72 * geometry->radius,
            MRS_SVG_FILL " fill-opacity=\".35\"" MRS_SVG_STROKE " stroke-width=\"5\"", color,
            color);
    for (uint64_t removed = points.removed; removed;)
        draw_cross(svg, mrs_pop_lsb(&removed), color, 6);
}
