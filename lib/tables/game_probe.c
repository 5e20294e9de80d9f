/* game_probe.c: see game_probe.h. */
#include "tables/game_probe.h"

#include "base/error.h"
#include "base/numeric.h"
#include "position/turns.h"
#include "tables/proof.h"

#include <stdlib.h>

/* The bounds on the search for repetitions. Each unit of work is at most one lookup. Without
 * distances to guide it, a search that is not short seldom succeeds. */
constexpr uint64_t MAX_REPETITION_WORK = 32768;
constexpr uint64_t MAX_REPETITION_WORK_WITHOUT_DISTANCES = 4096;
/* The turns are searched round-robin, and the work for each doubles with every round. */
constexpr uint64_t FIRST_ROUND_WORK = 64;
/* A node with its share of the edges and of the hash index. It is a fixed number, so that every
 * platform searches the same nodes. */
constexpr size_t BYTES_PER_NODE = 128;
static_assert(sizeof(mrs_proof_node) + 32 <= BYTES_PER_NODE);
constexpr uint64_t MAX_WORK_PER_NODE = 64;

/* The turn result that corresponds to `distance` turns from `node` to the end. */
static mrs_probe_result make_turn_result(const mrs_proof_node *node, int32_t distance)
{
    if (distance == MRS_NO_WIN)
        return mrs_make_wdl_result(MORRIS_VALUE_DRAW);
    return (mrs_probe_result){node->is_winner_to_move ? MORRIS_VALUE_LOSS : MORRIS_VALUE_WIN,
                              distance + 1};
}

/* The key of the best or the worst result that `turn` can still have. */
static int64_t get_bound_key(const mrs_proof *proof, const mrs_turn_result *turn, bool is_best)
{
    if (turn->proof_node == MRS_NO_PROOF_NODE)
        return mrs_is_unsure(turn->result.value) || turn->result.value == MORRIS_VALUE_UNKNOWN
                   ? INT64_MIN
                   : mrs_get_result_key(turn->result);
    const mrs_proof_node *node = &proof->nodes[turn->proof_node];
    return mrs_get_result_key(make_turn_result(
        node, is_best == node->is_winner_to_move ? node->max_distance : node->min_distance));
}

/* Gives each undecided turn up to `work` units. Returns whether any needs more. */
static bool run_proof_round(mrs_proof *proof, const mrs_turn_result *turns, size_t count,
                            bool needs_best_only, uint64_t work, uint64_t max_total_work)
{
    int64_t guaranteed_key = INT64_MIN;
    for (size_t i = 0; needs_best_only && i < count; i++)
        guaranteed_key = mrs_max(guaranteed_key, get_bound_key(proof, &turns[i], false));
    bool needs_more = false;
    for (size_t i = 0; i < count && proof->work < max_total_work; i++)
        if (turns[i].proof_node != MRS_NO_PROOF_NODE &&
            get_bound_key(proof, &turns[i], true) > guaranteed_key)
            needs_more |= mrs_refine_proof(proof, turns[i].proof_node,
                                           mrs_min(work, max_total_work - proof->work));
    return needs_more;
}

/* Replaces each unsure result that `proof` can decide within `max_work`, and destroys `proof`. */
static void prove_turns(mrs_proof *proof, mrs_turn_result *turns, size_t count,
                        bool needs_best_only, uint64_t max_work)
{
    const morris_game *game = proof->prober->game;
    for (mrs_turn_result *turn = turns; turn < turns + count; turn++) {
        turn->proof_node = MRS_NO_PROOF_NODE;
        if (!mrs_is_unsure(turn->result.value))
            continue;
        mrs_position after = mrs_get_position_after(game, turn->turn);
        turn->proof_node = mrs_add_proof_root(
            proof, &after,
            mrs_get_winning_side(mrs_get_current_position(game), turn->result.value));
    }
    if (!proof->nodes)
        return;
    for (uint64_t work = FIRST_ROUND_WORK;
         run_proof_round(proof, turns, count, needs_best_only, work, max_work);)
        work *= 2;
    for (mrs_turn_result *turn = turns; turn < turns + count; turn++) {
        if (turn->proof_node == MRS_NO_PROOF_NODE)
            continue;
        const mrs_proof_node *node = &proof->nodes[turn->proof_node];
        if (node->max_distance < MRS_NO_WIN || node->min_distance == MRS_NO_WIN)
            turn->result = make_turn_result(node, node->max_distance);
        if (!proof->prober->tables->manifest.distances)
            turn->result.distance = MORRIS_DISTANCE_NONE;
    }
    mrs_destroy_proof(proof);
}

/* The result of the turn that leads to `after`, with no search and no regard for a quiet limit that
 * it does not reach at once. */
MRS_INLINE mrs_probe_result look_up_turn(mrs_prober *prober, const mrs_position *after)
{
    const morris_game *game = prober->game;
    /* The cheaper test comes first. The lookup itself recognizes the other endings. */
    if (mrs_get_draw_rule_status(game->rules, after, mrs_count_repetitions(game, after) + 1) &&
        !mrs_get_terminal_status(game->rules, after))
        return mrs_make_wdl_result(MORRIS_VALUE_DRAW);
    mrs_probe_result result = mrs_look_up_position(prober, after);
    if (prober->threats && mrs_is_win_or_loss(result.value) &&
        mrs_may_reach_repetition(prober, after, result))
        result = mrs_make_unsure(result);
    return mrs_back_up_result(result);
}

/* mrs_apply_quiet_limit() for the `result` of the turn that leads to `after`. */
static mrs_probe_result apply_quiet_limit_to_turn(const morris_rules *rules,
                                                  const mrs_position *after,
                                                  mrs_probe_result result)
{
    return mrs_is_win_or_loss(result.value) &&
                   mrs_may_reach_quiet_limit(rules, after, result.distance - (result.distance > 0))
               ? mrs_make_unsure(result)
               : result;
}

void mrs_probe_turns(mrs_prober *prober, mrs_turn_result *turns, size_t count, bool needs_best_only)
{
    const morris_game *game = prober->game;
    mrs_repetition_threats threats;
    mrs_find_repetition_threats(prober, &threats);
    for (mrs_turn_result *turn = turns; turn < turns + count; turn++) {
        mrs_position after = mrs_get_position_after(game, turn->turn);
        turn->result = look_up_turn(prober, &after);
    }
    if (prober->threats)
        prove_turns(&(mrs_proof){.prober = prober, .max_node_count = MAX_REPETITION_WORK}, turns,
                    count, needs_best_only,
                    prober->tables->manifest.distances ? MAX_REPETITION_WORK
                                                       : MAX_REPETITION_WORK_WITHOUT_DISTANCES);
    prober->threats = nullptr;
    for (size_t i = 0; game->rules->options.quiet_limit && i < count; i++) {
        mrs_position after = mrs_get_position_after(game, turns[i].turn);
        turns[i].result = apply_quiet_limit_to_turn(game->rules, &after, turns[i].result);
    }
}

void mrs_resolve_unsure_turns(mrs_prober *prober, mrs_turn_result *turns, size_t count,
                              bool needs_best_only, uint64_t max_bytes)
{
    mrs_repetition_threats threats;
    mrs_find_repetition_threats(prober, &threats);
    size_t max_node_count = (size_t)mrs_min(max_bytes / BYTES_PER_NODE, UINT32_MAX / 64U);
    prove_turns(&(mrs_proof){.prober = prober,
                             .counts_quiet_turns = true,
                             .max_node_count = max_node_count},
                turns, count, needs_best_only, MAX_WORK_PER_NODE * max_node_count);
    prober->threats = nullptr;
}

static void append_turn(void *context, morris_turn turn, const mrs_position *)
{
    mrs_turn_result **next = context;
    *(*next)++ = (mrs_turn_result){.turn = turn};
}

morris_status mrs_probe_all_turns(const morris_tables *tables, const morris_game *game,
                                  mrs_turn_result **out, size_t *count, morris_error **error)
{
    *count = morris_game_legal_turns(game, nullptr, 0);
    mrs_turn_result *turns = malloc(*count * sizeof *turns), *next = turns;
    if (!turns)
        return mrs_fail_memory(error);
    mrs_visit_turns(game->rules, mrs_get_current_position(game), append_turn, &next);
    mrs_prober prober = {.tables = tables, .game = game, .error = error};
    mrs_probe_turns(&prober, turns, *count, false);
    if (prober.status)
        free(turns);
    else
        *out = turns;
    return prober.status;
}

static mrs_probe_result get_best_result(const mrs_turn_result *turns, size_t count)
{
    mrs_probe_result best = turns[0].result;
    for (size_t i = 1; i < count; i++)
        best = mrs_get_better_result(best, turns[i].result);
    return best;
}

typedef struct quiet_limit_scan {
    const morris_rules *rules;
    int32_t distance; /* Of the successors on the shortest lines. */
    bool has_sure_turn;
} quiet_limit_scan;

static void scan_turn(void *context, morris_turn, const mrs_position *after)
{
    quiet_limit_scan *scan = context;
    scan->has_sure_turn = scan->has_sure_turn || mrs_get_draw_rule_status(scan->rules, after, 1) ||
                          !mrs_may_reach_quiet_limit(scan->rules, after, scan->distance);
}

/* For a position with an unsure result: whether some turn could have a sure one, because it ends
 * the game or resets the quiet count. It takes no lookups. */
static bool may_have_sure_turn(const morris_game *game, int32_t distance)
{
    quiet_limit_scan scan = {.rules = game->rules, .distance = distance - (distance > 0)};
    mrs_visit_turns(game->rules, mrs_get_current_position(game), scan_turn, &scan);
    return scan.has_sure_turn;
}

/* Adjusts `*result`, the win or loss that the tables give for the position of `game`. */
[[nodiscard]] static morris_status apply_draw_rules(const morris_tables *tables,
                                                    const morris_game *game,
                                                    mrs_probe_result *result, morris_error **error)
{
    const mrs_position *position = mrs_get_current_position(game);
    mrs_prober prober = {.tables = tables, .game = game, .error = error};
    mrs_repetition_threats threats;
    mrs_find_repetition_threats(&prober, &threats);
    MRS_TRY(prober.status);
    if (!prober.threats || !mrs_may_reach_repetition(&prober, position, *result)) {
        *result = mrs_apply_quiet_limit(game->rules, position, *result);
        if (!mrs_is_unsure(result->value) || !may_have_sure_turn(game, result->distance))
            return MORRIS_OK;
    }
    mrs_turn_result *turns = nullptr;
    size_t count = 0;
    MRS_TRY(mrs_probe_all_turns(tables, game, &turns, &count, error));
    *result = get_best_result(turns, count);
    free(turns);
    return MORRIS_OK;
}

morris_status mrs_probe_game(const morris_tables *tables, const morris_game *game,
                             mrs_probe_result *out, morris_error **error)
{
    if (game->terminal_status) {
        *out = mrs_get_terminal_probe_result(tables, game->terminal_status);
        return MORRIS_OK;
    }
    MRS_TRY(mrs_probe_position(tables, mrs_get_current_position(game), out, error));
    return mrs_is_win_or_loss(out->value) ? apply_draw_rules(tables, game, out, error) : MORRIS_OK;
}

typedef struct removal_scan {
    mrs_prober *prober;
    mrs_probe_result best;
} removal_scan;

/* No earlier position can recur after a removal, so these turns need no search. */
static void add_removal_turn(void *context, morris_turn, const mrs_position *after)
{
    removal_scan *scan = context;
    mrs_probe_result result = apply_quiet_limit_to_turn(scan->prober->game->rules, after,
                                                        look_up_turn(scan->prober, after));
    scan->best = mrs_get_better_result(scan->best, result);
}

/* The list of turns has each set of removals in one order only, so it lacks some first steps. */
static void probe_removal_steps(mrs_prober *prober, mrs_step_result_fn *visit, void *context)
{
    const morris_game *game = prober->game;
    morris_step steps[MRS_MAX_POINTS];
    size_t count = morris_game_legal_steps(game, steps, MRS_MAX_POINTS);
    for (size_t i = 0; i < count && !prober->status; i++) {
        mrs_position after = mrs_get_position_after(game, steps[i]);
        removal_scan scan = {prober, mrs_make_wdl_result(MORRIS_VALUE_LOSS)};
        if (mrs_get_side_to_move(&after) == mrs_get_side_to_move(mrs_get_current_position(game)))
            mrs_visit_turns(game->rules, &after, add_removal_turn, &scan);
        else
            add_removal_turn(&scan, steps[i], &after);
        visit(context, (mrs_step)steps[i], scan.best);
    }
}

morris_status mrs_probe_steps(const morris_tables *tables, const morris_game *game,
                              mrs_step_result_fn *visit, void *context, morris_error **error)
{
    if (game->terminal_status)
        return MORRIS_OK;
    if (mrs_get_pending_removals(mrs_get_current_position(game))) {
        mrs_prober prober = {.tables = tables, .game = game, .error = error};
        probe_removal_steps(&prober, visit, context);
        return prober.status;
    }
    mrs_turn_result *turns = nullptr;
    size_t count = 0;
    MRS_TRY(mrs_probe_all_turns(tables, game, &turns, &count, error));
    /* Turns with the same first step are adjacent. */
    for (size_t first = 0, end = 0; first < count; first = end) {
        mrs_step step = mrs_get_turn_step(turns[first].turn, 0);
        while (end < count && mrs_get_turn_step(turns[end].turn, 0) == step)
            end++;
        visit(context, step, get_best_result(turns + first, end - first));
    }
    free(turns);
    return MORRIS_OK;
}
