/* layout.c: see layout.h. */
#include "picture/layout.h"

#include "base/numeric.h"
#include "base/text.h"
#include "rules/coordinates.h"
#include "rules/predicates.h"

#include <math.h>
#include <string.h>

/* Lengths in layout units. The largest plausible board is one row of evenly spaced points. */
constexpr double MAX_EXTENT = MRS_MAX_POINTS;
constexpr double EPSILON = 1e-3;
constexpr double OCCLUSION_DISTANCE = 0.15;
/* The distances between distinct columns, and rows, below which their labels would overlap. */
constexpr double MIN_COLUMN_SPACING = 0.4;
constexpr double MIN_ROW_SPACING = 0.3;
constexpr size_t MAX_LABEL_LENGTH = 2;

double mrs_get_distance(mrs_vec2 first, mrs_vec2 second)
{
    double dx = first.x - second.x, dy = first.y - second.y;
    return sqrt(dx * dx + dy * dy);
}

double mrs_get_segment_distance(mrs_vec2 location, mrs_vec2 from, mrs_vec2 to)
{
    mrs_vec2 direction = {to.x - from.x, to.y - from.y};
    double projection =
        ((location.x - from.x) * direction.x + (location.y - from.y) * direction.y) /
        (direction.x * direction.x + direction.y * direction.y);
    double fraction = mrs_clamp(projection, 0.0, 1.0);
    return mrs_get_distance(
        location, (mrs_vec2){from.x + fraction * direction.x, from.y + fraction * direction.y});
}

/* Sets the points from `x` and `y`, in which y grows upwards, translated and scaled as mrs_layout
 * describes. Returns false if the result cannot be drawn. */
static bool set_points(mrs_layout *layout, const double *x, const double *y, bool flip)
{
    double x_sign = flip ? -1 : 1, y_sign = flip && !mrs_has_gravity(layout->rules) ? 1 : -1;
    mrs_vec2 min = {INFINITY, INFINITY}, max = {-INFINITY, -INFINITY};
    double unit = layout->point_count > 1 ? INFINITY : 1;
    for (unsigned point = 0; point < layout->point_count; point++) {
        mrs_vec2 location = layout->points[point] =
            (mrs_vec2){x_sign * x[point], y_sign * y[point]};
        min = (mrs_vec2){fmin(min.x, location.x), fmin(min.y, location.y)};
        max = (mrs_vec2){fmax(max.x, location.x), fmax(max.y, location.y)};
        for (unsigned other = 0; other < point; other++)
            unit = fmin(unit, mrs_get_distance(location, layout->points[other]));
    }
    if (!(unit > 0 && isfinite(unit)))
        return false;
    layout->width = (max.x - min.x) / unit;
    layout->height = (max.y - min.y) / unit;
    for (unsigned point = 0; point < layout->point_count; point++) {
        mrs_vec2 *location = &layout->points[point];
        *location = (mrs_vec2){(location->x - min.x) / unit, (location->y - min.y) / unit};
    }
    return layout->width <= MAX_EXTENT && layout->height <= MAX_EXTENT;
}

/* Whether two points are aligned in each axis where their labels are equal, and well apart where
 * their labels differ. */
static bool are_labels_consistent(const mrs_layout *layout, unsigned first, unsigned second)
{
    const char *first_name = layout->rules->point_names[first];
    const char *second_name = layout->rules->point_names[second];
    size_t first_length = layout->column_label_lengths[first];
    size_t second_length = layout->column_label_lengths[second];
    bool is_same_column =
        first_length == second_length && memcmp(first_name, second_name, first_length) == 0;
    bool is_same_row = strcmp(first_name + first_length, second_name + second_length) == 0;
    double dx = fabs(layout->points[first].x - layout->points[second].x);
    double dy = fabs(layout->points[first].y - layout->points[second].y);
    return (is_same_column ? dx < EPSILON : dx > MIN_COLUMN_SPACING) &&
           (is_same_row ? dy < EPSILON : dy > MIN_ROW_SPACING);
}

/* Sets `column_label_lengths`, and returns the value for `has_axes`. */
static bool find_axes(mrs_layout *layout)
{
    for (unsigned point = 0; point < layout->point_count; point++) {
        const char *name = layout->rules->point_names[point];
        uint8_t letter_count = 0;
        while (mrs_is_letter(name[letter_count]))
            letter_count++;
        size_t row_label_length = strlen(name + letter_count);
        if (letter_count > MAX_LABEL_LENGTH || !row_label_length ||
            row_label_length > MAX_LABEL_LENGTH)
            return false;
        layout->column_label_lengths[point] = letter_count;
        for (unsigned other = 0; other < point; other++)
            if (!are_labels_consistent(layout, point, other))
                return false;
    }
    return true;
}

static bool is_edge_occluded(const mrs_layout *layout, unsigned from, unsigned to)
{
    mrs_vec2 start = layout->points[from], end = layout->points[to];
    /* The bounding square rejects most points without a square root. */
    mrs_vec2 midpoint = {(start.x + end.x) / 2, (start.y + end.y) / 2};
    double half_side = mrs_get_distance(start, midpoint) + OCCLUSION_DISTANCE;
    for (unsigned point = 0; point < layout->point_count; point++) {
        mrs_vec2 location = layout->points[point];
        if (fabs(location.x - midpoint.x) < half_side &&
            fabs(location.y - midpoint.y) < half_side && point != from && point != to &&
            mrs_get_segment_distance(location, start, end) < OCCLUSION_DISTANCE)
            return true;
    }
    return false;
}

static void classify_edges(mrs_layout *layout)
{
    for (unsigned from = 0; from < layout->point_count; from++) {
        for (uint64_t ends = mrs_get_bits_above(layout->rules->neighbors[from], from); ends;) {
            unsigned to = mrs_pop_lsb(&ends);
            layout->has_edges = true;
            if (is_edge_occluded(layout, from, to)) {
                layout->occluded_edges[from] |= mrs_bit(to);
                layout->occluded_edges[to] |= mrs_bit(from);
            }
        }
    }
}

void mrs_init_layout(mrs_layout *layout, const morris_rules *rules, bool flip)
{
    *layout = (mrs_layout){.rules = rules, .point_count = rules->point_count};
    if (!set_points(layout, rules->x, rules->y, flip)) {
        double x[MRS_MAX_POINTS], y[MRS_MAX_POINTS];
        mrs_compute_circle_layout(rules, x, y);
        [[maybe_unused]] bool is_drawable = set_points(layout, x, y, flip);
        assert(is_drawable);
    }
    layout->has_axes = find_axes(layout);
    classify_edges(layout);
}

bool mrs_is_first_in_column(const mrs_layout *layout, unsigned point)
{
    for (unsigned other = 0; other < point; other++)
        if (fabs(layout->points[point].x - layout->points[other].x) < EPSILON)
            return false;
    return true;
}

bool mrs_is_first_in_row(const mrs_layout *layout, unsigned point)
{
    for (unsigned other = 0; other < point; other++)
        if (fabs(layout->points[point].y - layout->points[other].y) < EPSILON)
            return false;
    return true;
}
