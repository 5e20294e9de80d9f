/* coordinates.h: the coordinates at which points are drawn. They are rounded to millionths, so that
 * a definition's text holds them exactly. */
#ifndef MRS_COORDINATES_H
#define MRS_COORDINATES_H

#include "rules/rules.h"

constexpr int MRS_COORDINATE_SCALE = 1000000; /* Fixed-point units in a distance of 1. */
constexpr int MRS_MAX_COORDINATE = 1000000;   /* Of the absolute value. */

static inline int64_t mrs_convert_to_fixed_point(double coordinate)
{
    return (int64_t)(coordinate * MRS_COORDINATE_SCALE + (coordinate < 0 ? -0.5 : 0.5));
}

static inline double mrs_round_coordinate(double coordinate)
{
    return (double)mrs_convert_to_fixed_point(coordinate) / MRS_COORDINATE_SCALE;
}

/* Fills `x` and `y`, which have an item for each point, with a circle on which neighbors are about
 * 1 apart. It runs clockwise from the top, with y upwards. The hub of a wheel is at the center. */
void mrs_compute_circle_layout(const morris_rules *rules, double *x, double *y);

/* Sets the coordinates of rules that have no `layout`: from names like "d6", or else on a circle.
 */
void mrs_assign_default_coordinates(morris_rules *rules);

#endif
