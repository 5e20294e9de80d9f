/* model_solver.c: enumerates the game graph, then finds the positions of each distance in turn. */
#include "solver/model_solver.h"

#include <stdlib.h>

constexpr unsigned SLOT_COUNT = 1 << 16;

typedef struct model_search {
    const model_rules *rules;
    model_solution *solution;
    int max_count;
    int slots[SLOT_COUNT]; /* A hash table of node indexes plus one. */
    int *edges;
    int edge_count;
    model_turn turns[MODEL_MAX_TURNS];
} model_search;

/* The index of the node with the position of `node`, which is added if it is new. Returns -1 if the
 * solution is full. */
static int find_or_add_node(model_search *search, model_node node)
{
    const model_position *position = &node.position;
    unsigned hash = (unsigned)(position->side + 2 * position->hand[0] + 32 * position->hand[1]);
    for (int point = 0; point < search->rules->point_count; point++)
        hash = hash * 2654435761U + (unsigned)position->board[point] +
               8U * position->used_points[0].has[point] + 16U * position->used_points[1].has[point];
    model_solution *solution = search->solution;
    unsigned slot = hash * 2654435761U >> 16;
    for (; search->slots[slot]; slot = (slot + 1) % SLOT_COUNT)
        if (model_is_same_position(search->rules,
                                   &solution->nodes[search->slots[slot] - 1].position, position))
            return search->slots[slot] - 1;
    if (solution->count == search->max_count)
        return -1;
    node.position.quiet_turns = 0;
    node.distance = MODEL_DRAWN;
    solution->nodes[solution->count] = node;
    search->slots[slot] = ++solution->count;
    return solution->count - 1;
}

/* Adds the successors of node `index`. Returns false if the solution is full. */
static bool expand_node(model_search *search, int index)
{
    model_node *node = &search->solution->nodes[index];
    model_outcome outcome = model_get_outcome(search->rules, &node->position);
    node->is_terminal = outcome.reason != MODEL_PLAYING;
    if (node->is_terminal && outcome.winner != MODEL_NONE) {
        node->distance = 0;
        node->is_win = outcome.winner == node->position.side;
    }
    node->first_edge = search->edge_count;
    node->edge_count = model_list_turns(search->rules, &node->position, search->turns);
    int *edges =
        realloc(search->edges, (size_t)(search->edge_count + node->edge_count + 1) * sizeof *edges);
    if (!edges)
        abort();
    search->edges = edges;
    for (int i = 0; i < node->edge_count; i++) {
        model_node child = {.position =
                                model_play_turn(search->rules, &node->position, &search->turns[i]),
                            .parent = index,
                            .turn = search->turns[i]};
        edges[search->edge_count] = find_or_add_node(search, child);
        if (edges[search->edge_count++] < 0)
            return false;
    }
    return true;
}

/* Resolves `node` if it ends in exactly `distance` turns, given all nodes that end sooner. */
static bool resolve_node(const model_search *search, model_node *node, int distance)
{
    bool all_turns_lose = true;
    for (int i = 0; i < node->edge_count; i++) {
        const model_node *child = &search->solution->nodes[search->edges[node->first_edge + i]];
        bool ends_sooner = child->distance != MODEL_DRAWN && child->distance < distance;
        node->is_win |= ends_sooner && !child->is_win;
        all_turns_lose &= ends_sooner && child->is_win;
    }
    if (node->is_win || all_turns_lose)
        node->distance = distance;
    return node->is_win || all_turns_lose;
}

bool model_solve(const model_rules *rules, const model_position *roots, int root_count,
                 int max_count, model_solution *solution)
{
    *solution = (model_solution){calloc((size_t)max_count, sizeof(model_node)), 0};
    model_search *search = calloc(1, sizeof *search);
    search->rules = rules;
    search->solution = solution;
    search->max_count = max_count;
    for (int i = 0; i < root_count; i++)
        find_or_add_node(search, (model_node){.position = roots[i], .parent = MODEL_NONE});
    bool is_complete = true;
    for (int i = 0; is_complete && i < solution->count; i++)
        is_complete = expand_node(search, i);
    for (int distance = 1, resolved_count = is_complete; resolved_count; distance++) {
        resolved_count = 0;
        for (model_node *node = solution->nodes; node < solution->nodes + solution->count; node++)
            resolved_count += !node->is_terminal && node->distance == MODEL_DRAWN &&
                              resolve_node(search, node, distance);
    }
    free(search->edges);
    free(search);
    return is_complete;
}
