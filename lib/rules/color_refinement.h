/* color_refinement.h: color refinement of the points, which prunes the search for symmetries.
 *
 * A point's color is a hash of its role in the edges, lines, bans, captures and gravity columns,
 * so a symmetry maps a point only to one of the same color. The colors are unrelated to the sides.
 * Individualizing a point and refining again splits the cells further. */
#ifndef MRS_COLOR_REFINEMENT_H
#define MRS_COLOR_REFINEMENT_H

#include "rules/rules.h"

/* The work charged for a refinement round and for a search node, beyond the points that they visit.
 * The search's budget decides the group of some boards, so this never changes. */
constexpr uint64_t MRS_SYMMETRY_BASE_WORK = 64;

typedef struct mrs_coloring {
    uint64_t colors[MRS_MAX_POINTS];
    uint64_t sum; /* Of the colors. Equal in two colorings that a symmetry maps onto each other. */
} mrs_coloring;

/* Refines `coloring` until no cell splits. Returns the work done, in points visited. */
uint64_t mrs_refine_coloring(mrs_coloring *coloring, const morris_rules *rules);

/* Gives `point` a unique color, then refines. Returns the work done. */
uint64_t mrs_individualize_point(mrs_coloring *coloring, const morris_rules *rules, unsigned point);

/* The set of the points that have `color`. */
uint64_t mrs_get_color_cell(const mrs_coloring *coloring, const morris_rules *rules,
                            uint64_t color);

#endif
