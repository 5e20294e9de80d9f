/* board_shape.h: recognizes round and hexagonal boards from their coordinates and edges. */
#ifndef MRS_BOARD_SHAPE_H
#define MRS_BOARD_SHAPE_H

#include "picture/layout.h"

/* A ring is a cycle of edges through six or more points that are evenly spaced on a circle around
 * the centroid of the board. Returns whether the outermost points form one. If so, it sets
 * `*center`, and sets `arc_edges` to each point's neighbors on its ring, for every ring. */
bool mrs_find_rings(const mrs_layout *layout, mrs_vec2 *center, uint64_t arc_edges[MRS_MAX_POINTS]);

/* Returns whether the points are the centers of hexagonal cells. If so, `*corner_angle` is the
 * direction of one corner of a cell, in radians. */
bool mrs_find_hexagonal_lattice(const mrs_layout *layout, double *corner_angle);

#endif
