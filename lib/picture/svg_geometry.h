/* svg_geometry.h: where the parts of an SVG board are, in the units of the picture's `viewBox`.
 * It depends on the rules and the options but not on the position, so drawing and hit testing
 * agree. */
#ifndef MRS_SVG_GEOMETRY_H
#define MRS_SVG_GEOMETRY_H

#include <morris/picture.h>

#include "picture/svg_writer.h"

constexpr int MRS_SVG_BORDER = 14;       /* The width of a frame without axis labels. */
constexpr int MRS_SVG_STRIP_HEIGHT = 36; /* Of the hands, and of the caption. */

typedef enum mrs_point_shape : uint8_t {
    MRS_POINT_VERTEX, /* The board has edges. Without them each point is a cell: */
    MRS_POINT_SQUARE,
    MRS_POINT_HEXAGON,
    MRS_POINT_HOLE /* The board has gravity. */
} mrs_point_shape;

typedef enum mrs_label_style : uint8_t {
    MRS_LABELS_NONE,
    MRS_LABELS_ON_AXES,
    MRS_LABELS_ON_POINTS,
    MRS_LABELS_BESIDE_POINTS
} mrs_label_style;

typedef struct mrs_svg_geometry {
    mrs_layout layout;
    mrs_point_shape point_shape;
    mrs_label_style label_style;
    double unit;          /* The minimum distance between two points. */
    double radius;        /* Of a man. */
    double cell_radius;   /* From the center of a cell to its side; `radius` for a vertex. */
    double corner_angle;  /* The direction of a corner of a hexagonal cell. */
    double border;        /* The width of the frame. */
    double width, height; /* Of the board with its frame, without the strips under it. */
    mrs_vec2 points[MRS_MAX_POINTS];
    mrs_vec2 name_centers[MRS_MAX_POINTS];

    /* A round board is a disc; see mrs_find_rings(). */
    bool is_round;
    mrs_vec2 center;
    double disc_radius;
    uint64_t arc_edges[MRS_MAX_POINTS];
} mrs_svg_geometry;

void mrs_init_svg_geometry(mrs_svg_geometry *geometry, const morris_rules *rules,
                           const morris_svg_options *options);

/* The control point of the quadratic Bézier curve that draws an occluded edge. */
mrs_vec2 mrs_get_control_point(const mrs_svg_geometry *geometry, unsigned from, unsigned to);

/* Continues a path from the point `from` to the point `to`: by an arc if they are neighbors on a
 * ring, and otherwise by a straight line. */
void mrs_svg_add_segment(mrs_string_writer *writer, const mrs_svg_geometry *geometry, unsigned from,
                         unsigned to);

#endif
