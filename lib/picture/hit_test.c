/* hit_test.c: converts between the points of a board and the coordinates of its SVG picture. */
#include <morris/picture.h>

#include "base/sized_struct.h"
#include "picture/svg_geometry.h"

#include <math.h>

/* Computes the geometry for the caller's `options`, and the pixels for each of its units. */
[[nodiscard]] static morris_status init_scaled_geometry(const morris_rules *rules,
                                                        const morris_svg_options *options,
                                                        mrs_svg_geometry *geometry, double *scale)
{
    morris_svg_options settings;
    MRS_REQUIRE_NON_NULL(nullptr, rules);
    MRS_TRY(mrs_read_sized_struct(options, &settings, sizeof settings, nullptr));
    mrs_init_svg_geometry(geometry, rules, &settings);
    *scale = settings.width ? settings.width / geometry->width : 1;
    return MORRIS_OK;
}

/* Whether `location` selects the point at `center`, if no other point is nearer. The area is larger
 * than a man, because a finger is imprecise, and covers the whole of a cell. */
static bool is_in_hit_area(const mrs_svg_geometry *geometry, mrs_vec2 center, mrs_vec2 location)
{
    double distance = mrs_get_distance(center, location);
    if (geometry->point_shape == MRS_POINT_VERTEX)
        return distance < fmin(1.5 * geometry->radius, 0.48 * geometry->unit);
    if (geometry->point_shape == MRS_POINT_HEXAGON)
        return distance <= geometry->cell_radius / cos(M_PI / 6);
    return fmax(fabs(location.x - center.x), fabs(location.y - center.y)) <=
           1.25 * geometry->cell_radius;
}

morris_point morris_svg_find_point(const morris_rules *rules, const morris_svg_options *options,
                                   double x, double y)
{
    mrs_svg_geometry geometry;
    double scale = 1;
    if (init_scaled_geometry(rules, options, &geometry, &scale))
        return MORRIS_POINT_NONE;
    const mrs_vec2 location = {x / scale, y / scale};
    morris_point nearest = MORRIS_POINT_NONE;
    double min_distance = INFINITY;
    for (unsigned point = 0; point < rules->point_count; point++) {
        double distance = mrs_get_distance(geometry.points[point], location);
        if (distance < min_distance &&
            is_in_hit_area(&geometry, geometry.points[point], location)) {
            nearest = (morris_point)point;
            min_distance = distance;
        }
    }
    return nearest;
}

morris_status morris_svg_locate_point(const morris_rules *rules, const morris_svg_options *options,
                                      morris_point point, double *x, double *y, double *radius)
{
    mrs_svg_geometry geometry;
    double scale = 1;
    MRS_TRY(init_scaled_geometry(rules, options, &geometry, &scale));
    if ((uint32_t)point >= rules->point_count)
        return MORRIS_E_ARGUMENT;
    if (x)
        *x = scale * (double)mrs_svg_round(geometry.points[point].x);
    if (y)
        *y = scale * (double)mrs_svg_round(geometry.points[point].y);
    if (radius)
        *radius = scale * (double)mrs_svg_round(geometry.radius);
    return MORRIS_OK;
}
