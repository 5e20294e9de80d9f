/* plan.h: the dependency graph of a game's sectors, in the order in which they are solved. */
#ifndef MRS_PLAN_H
#define MRS_PLAN_H

#include "tables/tables.h"

typedef struct mrs_layer mrs_layer;

/* A *layer* is the sectors that differ only in how the men on the board are split between the
 * sides. They share their occupancies, so the vector solver solves them as one truth table each. */
struct mrs_layer {
    mrs_sector key; /* Of its first sector. */
    uint32_t first_sector, sector_count;
    unsigned men;                      /* On the board. */
    double occupancy_count, positions; /* Doubles, so that a plan can describe any game. */
    /* Bit k stands for the sector in which the side that is not to move has k men on the board. It
     * is set if the layer has that sector, and if its side to move flies there. */
    uint32_t material_mask, flying_mask;
    bool can_move, can_pass; /* In some sector. A move is a slide or a flight. */
    /* The layers after a placing, after a move or pass, and after the side to move has lost a man
     * without its turn passing. Null where there is none. */
    mrs_layer *after_placement, *after_move, *after_removal;
    uint32_t component_index;
};

/* The positions of `layer` that are in `sector`. */
static inline double mrs_count_sector_positions(const mrs_layer *layer, mrs_sector sector)
{
    return layer->occupancy_count * mrs_compute_binomial(layer->men, sector.other_men);
}

/* A strongly connected component of the graph of layers, which must be solved as a whole. It is one
 * layer, or two between which the moves alternate because the hands or the sides differ. */
typedef struct mrs_layer_component {
    mrs_layer *layers;
    unsigned layer_count;
    uint32_t first_sector, end_sector; /* Its sectors are consecutive; the end is exclusive. */
    bool is_cyclic;                    /* A turn can stay within the component. */
} mrs_layer_component;

typedef struct mrs_plan {
    uint32_t layer_count, component_count;
    uint32_t sector_count; /* The plan covers the first this many sectors of the tables. */
    unsigned max_men;      /* On the board, in any layer. */
    double positions;
    mrs_layer *layers;
    mrs_layer_component *components;
} mrs_plan;

/* Replaces `plan`, which may be all zeros. `max_men` is as in morris_solve_options. Destroy the
 * plan even after a failure. */
[[nodiscard]] morris_status mrs_make_plan(const morris_tables *tables, uint32_t max_men,
                                          mrs_plan *plan, morris_error **error);
void mrs_destroy_plan(mrs_plan *plan);

/* Whether all sectors of `component` are loaded and, if the rules have a state file, covered by it.
 */
bool mrs_is_component_solved(const morris_tables *tables, const mrs_layer_component *component);

/* Two layers, each with placings and moves, and each number of removals. */
constexpr unsigned MRS_MAX_DEPENDENCIES = 2 * 2 * (MRS_MAX_REMOVALS + 1);

/* Lists the earlier layers that the vector solver reads for `component`, possibly with repeats.
 * Returns their number. */
unsigned mrs_list_dependencies(const morris_rules *rules, const mrs_layer_component *component,
                               const mrs_layer *dependencies[static MRS_MAX_DEPENDENCIES]);

/* Whether the side to move in `layer` can be without a removable man. A line of its opponent then
 * removes nothing. */
bool mrs_can_lack_removable_man(const morris_rules *rules, const mrs_layer *layer);

#endif
