/* model_solver.h: exact values from the reference model alone, straight from their definition. */
#ifndef TESTS_MODEL_SOLVER_H
#define TESTS_MODEL_SOLVER_H

#include "support/model.h"

constexpr int MODEL_DRAWN = -1;

typedef struct model_node {
    model_position position;
    int parent;      /* The node from which it was first reached, or MODEL_NONE for a root. */
    model_turn turn; /* From the parent. */
    int distance;    /* The turns to the end, or MODEL_DRAWN. */
    bool is_win;     /* For the side to move. */
    bool is_terminal;
    int first_edge, edge_count;
} model_node;

typedef struct model_solution {
    model_node *nodes; /* Each after its parent. */
    int count;
} model_solution;

/* Solves all positions that can be reached from the `root_count` `roots`. Returns false if there
 * are more than `max_count`, which must be below 2^16. Release `nodes` with free() in either case.
 */
bool model_solve(const model_rules *rules, const model_position *roots, int root_count,
                 int max_count, model_solution *solution);

#endif
