/* board_shape.c: see board_shape.h. The tolerances allow coordinates of two significant digits. */
#include "picture/board_shape.h"

#include <math.h>

constexpr unsigned MIN_RING_POINTS = 6;
constexpr double RELATIVE_TOLERANCE = 0.03;
constexpr double ANGLE_TOLERANCE = 0.08; /* Radians. */

static double get_direction(mrs_vec2 from, mrs_vec2 to)
{
    return atan2(to.y - from.y, to.x - from.x);
}

/* Whether `angle` is close to a multiple of `period`. */
static bool is_multiple_of(double angle, double period)
{
    return fabs(remainder(angle, period)) < ANGLE_TOLERANCE;
}

/* The members of `points`, which is not empty, that are farthest from `center`. */
static uint64_t find_outermost_points(const mrs_layout *layout, uint64_t points, mrs_vec2 center)
{
    double max_radius = 0;
    for (uint64_t remaining = points; remaining;)
        max_radius =
            fmax(max_radius, mrs_get_distance(center, layout->points[mrs_pop_lsb(&remaining)]));
    uint64_t outermost = 0;
    while (points) {
        unsigned point = mrs_pop_lsb(&points);
        if (mrs_get_distance(center, layout->points[point]) >=
            max_radius * (1 - RELATIVE_TOLERANCE))
            outermost |= mrs_bit(point);
    }
    return outermost;
}

/* If `points`, which are equidistant from `center`, form a ring, sets their `arc_edges`. */
static bool try_ring(const mrs_layout *layout, uint64_t points, mrs_vec2 center,
                     uint64_t *arc_edges)
{
    if (mrs_popcount(points) < MIN_RING_POINTS)
        return false;
    double spacing = 2 * M_PI / mrs_popcount(points);
    uint64_t ring_neighbors[MRS_MAX_POINTS] = {};
    for (uint64_t remaining = points; remaining;) {
        unsigned point = mrs_pop_lsb(&remaining);
        for (uint64_t others = layout->rules->neighbors[point] & points; others;) {
            unsigned other = mrs_pop_lsb(&others);
            double angle = remainder(get_direction(center, layout->points[other]) -
                                         get_direction(center, layout->points[point]),
                                     2 * M_PI);
            if (fabs(fabs(angle) - spacing) < ANGLE_TOLERANCE)
                ring_neighbors[point] |= mrs_bit(other);
        }
        if (mrs_popcount(ring_neighbors[point]) != 2)
            return false;
    }
    for (unsigned point = 0; point < layout->point_count; point++)
        arc_edges[point] |= ring_neighbors[point];
    return true;
}

bool mrs_find_rings(const mrs_layout *layout, mrs_vec2 *center, uint64_t arc_edges[MRS_MAX_POINTS])
{
    mrs_vec2 sum = {};
    for (unsigned point = 0; point < layout->point_count; point++)
        sum = (mrs_vec2){sum.x + layout->points[point].x, sum.y + layout->points[point].y};
    *center = (mrs_vec2){sum.x / layout->point_count, sum.y / layout->point_count};
    for (uint64_t remaining = layout->rules->board; remaining;) {
        uint64_t points = find_outermost_points(layout, remaining, *center);
        if (!try_ring(layout, points, *center, arc_edges) && remaining == layout->rules->board)
            return false;
        remaining &= ~points;
    }
    return true;
}

/* Whether all nearest neighbors lie across the sides of a hexagon with a corner at `corner_angle`,
 * and three of them are mutually adjacent, as they never are on a square lattice. */
static bool is_hexagonal_lattice(const mrs_layout *layout, double corner_angle)
{
    /* The second-nearest neighbors are at 1.73, and the diagonal of a square is 1.41. */
    constexpr double MAX_NEIGHBOR_DISTANCE = 1.2;
    uint64_t adjacent[MRS_MAX_POINTS] = {};
    bool has_triangle = false;
    for (unsigned point = 0; point < layout->point_count; point++) {
        for (unsigned other = 0; other < point; other++) {
            mrs_vec2 from = layout->points[point], to = layout->points[other];
            if (mrs_get_distance(from, to) > MAX_NEIGHBOR_DISTANCE)
                continue;
            if (!is_multiple_of(get_direction(from, to) - corner_angle - M_PI / 6, M_PI / 3))
                return false;
            has_triangle |= (adjacent[point] & adjacent[other]) != 0;
            adjacent[point] |= mrs_bit(other);
            adjacent[other] |= mrs_bit(point);
        }
    }
    return has_triangle;
}

bool mrs_find_hexagonal_lattice(const mrs_layout *layout, double *corner_angle)
{
    *corner_angle = is_hexagonal_lattice(layout, 0) ? 0 : M_PI / 6;
    return is_hexagonal_lattice(layout, *corner_angle);
}
