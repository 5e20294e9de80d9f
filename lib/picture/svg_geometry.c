/* svg_geometry.c: see svg_geometry.h. */
#include "picture/svg_geometry.h"

#include "picture/board_shape.h"
#include "rules/predicates.h"

#include <math.h>
#include <string.h>

constexpr double MIN_UNIT = 56;
constexpr double MAX_CELL_UNIT = 96;
constexpr double MIN_EXTENT = 300; /* A small board is scaled up to this. */
constexpr double MAX_RADIUS = 27;
constexpr double MIN_WIDTH = 340; /* For the strip with the hands. */
constexpr double AXIS_BORDER = 30;
constexpr double PADDING = 16;               /* Between the frame and what is nearest to it. */
constexpr double MAX_VERTEX_NAME_WIDTH = 30; /* Of a name that is drawn on a vertex. */
constexpr int NAME_DIRECTION_COUNT = 16;

/* The smallest box, and the smallest disc around `center`, that contain what has been added. */
typedef struct bounds {
    mrs_vec2 min, max, center;
    double radius;
} bounds;

/* Adds the ellipse at `center` with the radii `radii`. */
static void extend_bounds(bounds *box, mrs_vec2 center, mrs_vec2 radii)
{
    box->min =
        (mrs_vec2){fmin(box->min.x, center.x - radii.x), fmin(box->min.y, center.y - radii.y)};
    box->max =
        (mrs_vec2){fmax(box->max.x, center.x + radii.x), fmax(box->max.y, center.y + radii.y)};
    box->radius = fmax(box->radius, mrs_get_distance(box->center, center) + fmax(radii.x, radii.y));
}

static double get_name_width(const mrs_svg_geometry *geometry, unsigned point)
{
    const char *name = geometry->layout.rules->point_names[point];
    return mrs_svg_estimate_text_width(name, strlen(name));
}

/* The distance from `location` to the nearest other man, or edge of `point`. */
static double get_clearance(const mrs_svg_geometry *geometry, unsigned point, mrs_vec2 location)
{
    const mrs_vec2 *points = geometry->points;
    double clearance = INFINITY;
    for (unsigned other = 0; other < geometry->layout.point_count; other++) {
        if (other == point)
            continue;
        clearance = fmin(clearance, mrs_get_distance(location, points[other]) - geometry->radius);
        if (mrs_test_bit(geometry->layout.rules->neighbors[point], other))
            clearance =
                fmin(clearance, mrs_get_segment_distance(location, points[point], points[other]));
    }
    return clearance;
}

/* Chooses where the name goes beside `point`: under a cell, and for a vertex in the direction with
 * the most clearance. Ties go to the direction that is farthest from the middle of the board. */
static mrs_vec2 choose_name_center(const mrs_svg_geometry *geometry, unsigned point)
{
    const mrs_vec2 origin = geometry->points[point];
    if (geometry->point_shape != MRS_POINT_VERTEX)
        return (mrs_vec2){origin.x, origin.y + geometry->cell_radius + 11};
    const mrs_vec2 middle = {geometry->layout.width * geometry->unit / 2,
                             geometry->layout.height * geometry->unit / 2};
    const mrs_vec2 radii = {geometry->radius + 9 + get_name_width(geometry, point) / 2,
                            geometry->radius + MRS_SVG_FONT_SIZE};
    mrs_vec2 best = origin;
    double best_score = -INFINITY;
    for (int i = 0; i < NAME_DIRECTION_COUNT; i++) {
        double angle = 2 * M_PI * i / NAME_DIRECTION_COUNT;
        mrs_vec2 candidate = {origin.x + sin(angle) * radii.x, origin.y - cos(angle) * radii.y};
        double score = fmin(get_clearance(geometry, point, candidate), geometry->radius) +
                       0.01 * mrs_get_distance(candidate, middle) - 0.001 * i;
        if (score > best_score) {
            best = candidate;
            best_score = score;
        }
    }
    return best;
}

/* The location at `distance` from the midpoint of an edge, perpendicular to it, on the side that
 * faces away from the board's centroid. */
static mrs_vec2 offset_from_edge(const mrs_svg_geometry *geometry, unsigned from, unsigned to,
                                 double distance)
{
    const mrs_vec2 *points = geometry->points;
    mrs_vec2 start = points[from], end = points[to];
    mrs_vec2 midpoint = {(start.x + end.x) / 2, (start.y + end.y) / 2};
    double scale = distance / mrs_get_distance(start, end);
    mrs_vec2 normal = {(end.y - start.y) * scale, (start.x - end.x) * scale};
    double outward_sum = 0;
    for (unsigned point = 0; point < geometry->layout.point_count; point++)
        outward_sum +=
            (midpoint.x - points[point].x) * normal.x + (midpoint.y - points[point].y) * normal.y;
    double sign = outward_sum < -1 ? -1 : 1;
    return (mrs_vec2){midpoint.x + sign * normal.x, midpoint.y + sign * normal.y};
}

/* The apex of an occluded edge is this many radii from the straight line. */
constexpr double CURVE_HEIGHT = 1.5;

mrs_vec2 mrs_get_control_point(const mrs_svg_geometry *geometry, unsigned from, unsigned to)
{
    return offset_from_edge(geometry, from, to, 2 * CURVE_HEIGHT * geometry->radius);
}

void mrs_svg_add_segment(mrs_string_writer *writer, const mrs_svg_geometry *geometry, unsigned from,
                         unsigned to)
{
    mrs_vec2 start = geometry->points[from], end = geometry->points[to], center = geometry->center;
    if (!mrs_test_bit(geometry->arc_edges[from], to)) {
        mrs_svg_add_command(writer, 'L', end);
        return;
    }
    double cross_product =
        (start.x - center.x) * (end.y - center.y) - (start.y - center.y) * (end.x - center.x);
    mrs_svg_add_arc(writer, mrs_get_distance(center, end), cross_product > 0, end);
}

static void choose_shapes(mrs_svg_geometry *geometry, const morris_svg_options *options)
{
    mrs_layout *layout = &geometry->layout;
    if (layout->has_edges)
        geometry->point_shape = MRS_POINT_VERTEX;
    else if (mrs_has_gravity(layout->rules))
        geometry->point_shape = MRS_POINT_HOLE;
    else if (mrs_find_hexagonal_lattice(layout, &geometry->corner_angle))
        geometry->point_shape = MRS_POINT_HEXAGON;
    else
        geometry->point_shape = MRS_POINT_SQUARE;
    geometry->is_round =
        !options->straight_edges && mrs_find_rings(layout, &geometry->center, geometry->arc_edges);
    /* An arc passes outside the inner points that its chord would cross. */
    for (unsigned point = 0; point < layout->point_count; point++)
        layout->occluded_edges[point] &= ~geometry->arc_edges[point];
}

/* Sets the label style and the unit, which depend on each other. */
static void choose_labels_and_unit(mrs_svg_geometry *geometry, bool has_labels)
{
    const mrs_layout *layout = &geometry->layout;
    double max_name_width = 0;
    for (unsigned point = 0; point < layout->point_count; point++)
        max_name_width = fmax(max_name_width, get_name_width(geometry, point));
    double unit = fmax(MIN_UNIT, MIN_EXTENT / fmax(1.5, fmax(layout->width, layout->height)));
    if (!layout->has_edges)
        unit = fmin(unit, MAX_CELL_UNIT);
    /* A name is more legible beside its vertex, so it is drawn on it only on a dense board. */
    bool names_fit = layout->has_edges
                         ? max_name_width <= MAX_VERTEX_NAME_WIDTH && unit < 1.5 * MIN_UNIT
                         : max_name_width <= 0.8 * unit;
    geometry->label_style = !has_labels        ? MRS_LABELS_NONE
                            : layout->has_axes ? MRS_LABELS_ON_AXES
                            : names_fit        ? MRS_LABELS_ON_POINTS
                                               : MRS_LABELS_BESIDE_POINTS;
    if (geometry->label_style == MRS_LABELS_BESIDE_POINTS)
        unit = fmax(unit, max_name_width + 2 * MAX_RADIUS + PADDING);
    geometry->unit = unit;
    geometry->border = geometry->label_style == MRS_LABELS_ON_AXES ? AXIS_BORDER : MRS_SVG_BORDER;
}

static void choose_radii(mrs_svg_geometry *geometry)
{
    /* As fractions of the unit. Hexagons touch each other, unless long names go between them. */
    static const struct {
        double man, cell;
    } fractions[] = {[MRS_POINT_VERTEX] = {0.37, 0.37},
                     [MRS_POINT_SQUARE] = {0.35, 0.455},
                     [MRS_POINT_HEXAGON] = {0.37, 0.5},
                     [MRS_POINT_HOLE] = {0.39, 0.41}};
    double max_unit = geometry->point_shape == MRS_POINT_VERTEX
                          ? MAX_RADIUS / fractions[MRS_POINT_VERTEX].man
                          : MAX_CELL_UNIT;
    geometry->radius = fractions[geometry->point_shape].man * fmin(geometry->unit, max_unit);
    geometry->cell_radius = fractions[geometry->point_shape].cell * fmin(geometry->unit, max_unit);
}

/* Scales the points and positions their names, with the layout's origin. Returns their bounds. */
static bounds position_points(mrs_svg_geometry *geometry)
{
    const mrs_layout *layout = &geometry->layout;
    const double unit = geometry->unit, padded_radius = geometry->cell_radius + PADDING;
    geometry->center = (mrs_vec2){geometry->center.x * unit, geometry->center.y * unit};
    for (unsigned point = 0; point < layout->point_count; point++)
        geometry->points[point] = geometry->name_centers[point] =
            (mrs_vec2){layout->points[point].x * unit, layout->points[point].y * unit};

    bounds box = {geometry->points[0], geometry->points[0], geometry->center, 0};
    for (unsigned point = 0; point < layout->point_count; point++) {
        extend_bounds(&box, geometry->points[point], (mrs_vec2){padded_radius, padded_radius});
        for (uint64_t ends = mrs_get_bits_above(layout->occluded_edges[point], point); ends;)
            extend_bounds(&box,
                          offset_from_edge(geometry, point, mrs_pop_lsb(&ends),
                                           CURVE_HEIGHT * geometry->radius),
                          (mrs_vec2){PADDING, PADDING});
        if (geometry->label_style == MRS_LABELS_BESIDE_POINTS) {
            geometry->name_centers[point] = choose_name_center(geometry, point);
            extend_bounds(
                &box, geometry->name_centers[point],
                (mrs_vec2){get_name_width(geometry, point) / 2 + 10, MRS_SVG_FONT_SIZE + 4});
        }
    }
    if (geometry->is_round)
        extend_bounds(&box, box.center, (mrs_vec2){box.radius, box.radius});
    return box;
}

static void translate_vector(mrs_vec2 *vector, mrs_vec2 offset)
{
    *vector = (mrs_vec2){vector->x + offset.x, vector->y + offset.y};
}

void mrs_init_svg_geometry(mrs_svg_geometry *geometry, const morris_rules *rules,
                           const morris_svg_options *options)
{
    *geometry = (mrs_svg_geometry){};
    mrs_init_layout(&geometry->layout, rules, options->flip);
    choose_shapes(geometry, options);
    choose_labels_and_unit(geometry, !options->hide_coordinates);
    choose_radii(geometry);
    bounds box = position_points(geometry);

    double frame = 2 * geometry->border;
    geometry->disc_radius = box.radius;
    geometry->width = (double)mrs_svg_round(fmax(MIN_WIDTH, box.max.x - box.min.x + frame));
    geometry->height = (double)mrs_svg_round(box.max.y - box.min.y + frame);
    mrs_vec2 offset = {(geometry->width - box.max.x - box.min.x) / 2, geometry->border - box.min.y};
    translate_vector(&geometry->center, offset);
    for (unsigned point = 0; point < rules->point_count; point++) {
        translate_vector(&geometry->points[point], offset);
        translate_vector(&geometry->name_centers[point], offset);
    }
}
