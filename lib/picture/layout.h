/* layout.h: the geometry of a board, which text diagrams and SVG pictures share. */
#ifndef MRS_LAYOUT_H
#define MRS_LAYOUT_H

#include "rules/rules.h"

typedef struct mrs_vec2 {
    double x, y;
} mrs_vec2;

/* The unit of length is the minimum distance between two points. The bounding box of the points
 * runs from (0, 0) to (`width`, `height`), and y grows downwards. */
typedef struct mrs_layout {
    const morris_rules *rules;
    uint32_t point_count;
    mrs_vec2 points[MRS_MAX_POINTS];
    double width, height;
    bool has_edges;
    /* Every name is a column label followed by a row label, as in "d6", so labels on two axes can
     * replace the names. `column_label_lengths` then gives the length of each name's first part. */
    bool has_axes;
    uint8_t column_label_lengths[MRS_MAX_POINTS];
    /* For each point, the neighbors to which a straight edge would pass over a third point. */
    uint64_t occluded_edges[MRS_MAX_POINTS];
} mrs_layout;

/* Normalizes the coordinates of `rules`. If points coincide, or are too close to draw, they all go
 * on a circle instead. `flip` is as in morris_svg_options. */
void mrs_init_layout(mrs_layout *layout, const morris_rules *rules, bool flip);

/* Whether no point with a lower index is in the column, or row, of `point`. Each axis label is
 * drawn for that one point. */
bool mrs_is_first_in_column(const mrs_layout *layout, unsigned point);
bool mrs_is_first_in_row(const mrs_layout *layout, unsigned point);

double mrs_get_distance(mrs_vec2 first, mrs_vec2 second);

/* The distance from `location` to the line segment between the distinct points `from` and `to`. */
double mrs_get_segment_distance(mrs_vec2 location, mrs_vec2 from, mrs_vec2 to);

#endif
