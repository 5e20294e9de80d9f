/* search_body.h: principal variation search (PVS) with fail-soft scores. search_basic.c and
 * search_extended.c compile it, each once for every CPU level.
 *
 * It searches steps, not turns: a removal is a node of its own with the same side to move, and
 * costs no depth. That keeps the lists short even where a position has thousands of turns.
 *
 * A decisive score is a proof. So a node that skips any step must not return a loss, unless the
 * skipped steps are certain to lose. */
#include "engine/move_ordering.h"

/* A probe can cost as much as hundreds of nodes, so there are none near the leaves. */
constexpr int MIN_PROBE_DEPTH = 2;
constexpr uint8_t TABLEBASE_TT_DEPTH = UINT8_MAX;
constexpr int MAX_FUTILITY_DEPTH = 6;
/* Above this, the network's score mostly estimates the distance of a win. */
constexpr int NETWORK_WIN_THRESHOLD = 220;

typedef struct search_node {
    mrs_position position;
    int depth;            /* The turns left to search. At 0 and below is the quiescence search. */
    int ply, height;      /* The turns and the steps from the root. */
    int reversible_plies; /* The turns since the last placing or removal, at most `ply`. */
    bool should_probe;    /* The last turn may have led into the tables. */
} search_node;

/* The state of a node's move loop. */
typedef struct node_state {
    int alpha, beta, best_score;
    mrs_step best_step;
    int static_eval;
    bool is_forced; /* Only steps that block a winning line are listed. */
    mrs_step_list steps;
} node_state;

static int search_position(mrs_search *search, const search_node *node, int alpha, int beta);

/* A search path that returns to one of its own positions could cycle forever, so it is a draw.
 * Positions from before the root count only as the repetition rule counts them. */
MRS_INLINE bool is_path_repetition(mrs_search *search, const search_node *node, uint64_t tt_key)
{
    uint64_t key = MRS_UNLIKELY(mrs_is_near_quiet_limit(search->rules, &node->position))
                       ? mrs_compute_position_key(&node->position, false)
                       : tt_key;
    search->path_keys[node->ply] = key;
    for (int offset = 2; offset <= node->reversible_plies; offset += 2)
        if (search->path_keys[node->ply - offset] == key)
            return true;
    return false;
}

MRS_INLINE mrs_terminal_status get_node_status(mrs_search *search, const search_node *node,
                                               uint64_t tt_key)
{
    const mrs_position *position = &node->position;
    if (mrs_is_mid_turn(position))
        return 0;
    mrs_terminal_status status = mrs_get_terminal_status(search->rules, position);
    if (status)
        return status;
    if (is_path_repetition(search, node, tt_key))
        return MRS_DRAWN;
    uint32_t earlier_count =
        node->reversible_plies == node->ply ? mrs_count_repetitions(search->game, position) : 0;
    return mrs_get_draw_rule_status(search->rules, position, earlier_count + 1);
}

MRS_INLINE search_node make_child(const mrs_search *search, const search_node *node, mrs_step step)
{
    search_node child = {.position = mrs_copy_position(&node->position),
                         .depth = node->depth,
                         .height = node->height + 1};
    unsigned kind = mrs_get_step_kind(step);
    mrs_play_step(search->rules, &child.position, step);
    child.depth -= MRS_EXTENDED ? !mrs_is_mid_turn(&node->position) : kind != MRS_REMOVE;
    child.ply = node->ply + !mrs_is_mid_turn(&child.position);
    child.reversible_plies = kind == MRS_MOVE || kind == MRS_PASS ? node->reversible_plies + 1 : 0;
    child.should_probe = kind == MRS_REMOVE || (kind == MRS_PLACE && search->probes_placings);
    return child;
}

/* The window and the score are for the side that played the step to `child`. */
MRS_INLINE int search_child(mrs_search *search, const search_node *child, int alpha, int beta)
{
    return mrs_is_mid_turn(&child->position) ? search_position(search, child, alpha, beta)
                                             : -search_position(search, child, -beta, -alpha);
}

MRS_INLINE int floor_log2(unsigned value)
{
    return 31 - __builtin_clz(value);
}

MRS_INLINE bool is_pv_node(const node_state *state)
{
    return state->beta - state->alpha > 1;
}

/* Late move reduction: the turns by which the first search of the step at `index` is shortened. */
MRS_INLINE int get_reduction(const search_node *node, const node_state *state, unsigned index,
                             mrs_scored_step item)
{
    if (node->depth < 3 || index < 2 || mrs_is_tactical_score(mrs_get_ordering_score(item)))
        return 0;
    int reduction = (3 + 2 * floor_log2((unsigned)node->depth) * floor_log2(index + 1)) / 8;
    return mrs_clamp(reduction - is_pv_node(state), 0, node->depth - 2);
}

/* Searches the best of the steps from `index` on. The first step of a node gets the full window.
 * The others get a null window, and are searched again if they exceed alpha. */
MRS_INLINE int search_next_step(mrs_search *search, const search_node *node,
                                const node_state *state, unsigned index)
{
    mrs_scored_step item = mrs_select_best_step(&state->steps, index);
    search_node child = make_child(search, node, (mrs_step)item);
    child.depth += state->is_forced && node->depth > 0;
    if (index == 0)
        return search_child(search, &child, state->alpha, state->beta);

    int reduction = get_reduction(node, state, index, item);
    child.depth -= reduction;
    int score = search_child(search, &child, state->alpha, state->alpha + 1);
    child.depth += reduction;
    if (score > state->alpha && reduction)
        score = search_child(search, &child, state->alpha, state->alpha + 1);
    if (score > state->alpha && score < state->beta)
        score = search_child(search, &child, state->alpha, state->beta);
    return score;
}

/* Rewards the step at `cutoff_index`, which caused a beta cutoff, and penalizes those before it. */
MRS_INLINE void update_move_ordering(mrs_search *search, const search_node *node,
                                     const node_state *state, unsigned cutoff_index)
{
    mrs_step step = state->best_step, *killers = search->killers[node->height];
    int bonus = mrs_min(16 * (node->depth + 1) * (node->depth + 1), MRS_MAX_HISTORY_SCORE / 4);
    mrs_update_history(search, node->position.side, step, bonus);
    for (unsigned i = 0; i < cutoff_index; i++)
        mrs_update_history(search, node->position.side, (mrs_step)state->steps.items[i], -bonus);
    if (!node->position.pending_removals && step != killers[0]) {
        killers[1] = killers[0];
        killers[0] = step;
    }
}

/* The move loop. */
MRS_INLINE void search_steps(mrs_search *search, const search_node *node, node_state *state)
{
    for (unsigned index = 0; index < state->steps.count; index++) {
        int score = search_next_step(search, node, state, index);
        if (search->is_stopped)
            return;
        state->best_score = mrs_max(state->best_score, score);
        if (score <= state->alpha)
            continue;
        state->best_step = (mrs_step)state->steps.items[index];
        if (score >= state->beta) {
            if (node->depth >= 0)
                update_move_ordering(search, node, state, index);
            return;
        }
        state->alpha = score;
    }
}

MRS_INLINE void list_tactical_steps(mrs_search *search, const search_node *node,
                                    mrs_step_filter filter, node_state *state)
{
    filter.targets = filter.threats.own;
    filter.is_tactical_only = true;
    state->steps.count =
        filter.targets ? mrs_list_scored_steps(search, &node->position, &filter, state->steps.items)
                       : 0;
}

/* Under `on_line: win`: if a step wins at once, stores it in `state` and returns true. Otherwise
 * state->steps are the captures. */
MRS_INLINE bool find_winning_step(mrs_search *search, const search_node *node,
                                  const mrs_step_filter *filter, node_state *state)
{
    list_tactical_steps(search, node, *filter, state);
    for (unsigned i = 0; i < state->steps.count; i++) {
        mrs_step step = (mrs_step)state->steps.items[i];
        if (mrs_is_winning_step(search->rules, &node->position, step)) {
            state->best_step = step;
            state->best_score = MRS_WIN - node->ply - 1;
            state->steps.count = 0;
            return true;
        }
    }
    return false;
}

/* Reverse futility pruning: whether the static evaluation exceeds beta by more than a shallow
 * search is likely to lower it. The handcrafted evaluation is reliable enough for that only where
 * it counts material. */
MRS_INLINE bool can_prune_reverse_futility(const mrs_search *search, const search_node *node,
                                           const node_state *state)
{
    int margin = search->network ? 20 + 20 * node->depth : 40 + 50 * node->depth;
    /* The network estimates the distance of a win far less precisely than its probability. */
    if (search->network && abs(state->beta) > NETWORK_WIN_THRESHOLD)
        margin *= 4;
    return !is_pv_node(state) && node->depth <= MAX_FUTILITY_DEPTH &&
           !mrs_is_decisive(state->beta) &&
           (search->network || mrs_do_lines_remove(search->rules)) &&
           state->static_eval - margin >= state->beta;
}

/* A turn of removals alone can have thousands of combinations, and another can follow it. In the
 * quiescence search only its most promising removal is tried. */
MRS_INLINE void prune_removal_turn(const mrs_search *search, const search_node *node,
                                   node_state *state)
{
    if (node->depth > 0 || state->steps.count < 2 || !mrs_has_removal_turns(search->rules) ||
        (mrs_is_mid_turn(&node->position) && node->position.pending_removals == 1 &&
         node->depth == 0))
        return;
    mrs_select_best_step(&state->steps, 0);
    state->steps.count = 1;
    state->best_score = -MRS_MAX_ESTIMATE;
}

/* Lists the steps to search, after pruning. state->best_score is then the stand-pat score, or the
 * node's score if no steps are listed. */
MRS_INLINE void generate_node_steps(mrs_search *search, const search_node *node, mrs_step tt_step,
                                    node_state *state)
{
    const mrs_position *position = &node->position;
    mrs_step_filter filter = {.threats = mrs_find_threats(search->rules, position),
                              .targets = UINT64_MAX,
                              .tt_step = tt_step,
                              .killers = search->killers[node->height]};
    bool do_lines_win = mrs_do_lines_win(search->rules);
    if (do_lines_win) {
        if (find_winning_step(search, node, &filter, state))
            return;
        uint64_t blocks = mrs_find_forced_blocks(search->rules, position, &filter.threats);
        state->is_forced = blocks;
        filter.targets = blocks ? blocks : filter.targets;
        /* The skipped steps lose in two turns. That is a lower bound on the node's score, since a
         * block that completes a losing line loses sooner. */
        if (MRS_EXTENDED && blocks)
            state->best_score = node->ply + 2 - MRS_WIN;
    }
    if (!position->pending_removals && !state->is_forced) {
        if (state->static_eval == MRS_NO_STATIC_EVAL)
            state->static_eval = mrs_evaluate_position(search, position);
        if (node->depth <= 0 || can_prune_reverse_futility(search, node, state)) {
            state->best_score = state->static_eval;
            state->alpha = mrs_max(state->alpha, state->best_score);
            /* The network's score includes imminent removals, so it needs no quiescence search. */
            if (state->best_score >= state->beta || search->network)
                state->steps.count = 0;
            else if (!do_lines_win)
                list_tactical_steps(search, node, filter, state);
            return;
        }
    }
    state->steps.count = mrs_list_scored_steps(search, position, &filter, state->steps.items);
    if (MRS_EXTENDED && position->pending_removals)
        prune_removal_turn(search, node, state);
}

/* Whether `entry` decides the node for the window (alpha, beta). */
MRS_INLINE bool is_tt_cutoff(const mrs_search *search, const search_node *node, mrs_tt_entry entry,
                             int alpha, int beta)
{
    int score = mrs_adjust_score_for_ply(entry.score, node->ply);
    /* A win that was stored with a lower quiet count may now exceed the quiet limit. */
    if (node->position.quiet_turns && mrs_is_decisive(score) &&
        mrs_convert_score_to_result(entry.score).distance >
            (int32_t)mrs_get_remaining_quiet_turns(search->rules, &node->position))
        return false;
    mrs_bound required = score >= beta    ? MRS_BOUND_LOWER
                         : score <= alpha ? MRS_BOUND_UPPER
                                          : MRS_BOUND_EXACT;
    return entry.depth >= node->depth && (entry.bound & required) == required;
}

/* If the tables hold the position, fills in `entry` and returns true. It probes only after a
 * placing or a removal, from where no earlier position can recur. */
MRS_INLINE bool probe_tables(mrs_search *search, const search_node *node, mrs_tt_entry *entry)
{
    if (!search->prober.tables || !node->should_probe || node->position.pending_removals ||
        node->depth < MIN_PROBE_DEPTH)
        return false;
    mrs_probe_result result = mrs_probe_in_search(search, &node->position);
    if (result.value == MORRIS_VALUE_UNKNOWN)
        return false;
    int score = mrs_convert_result_to_score(result);
    /* The score of an unsure win has no distance, so without this it could be postponed forever. */
    if (mrs_is_unsure(result.value))
        score += score > 0 ? -node->ply : node->ply;
    entry->score = (int16_t)score;
    entry->depth = TABLEBASE_TT_DEPTH;
    entry->bound = MRS_BOUND_EXACT;
    return true;
}

/* `entry` updated with the outcome of the move loop. `alpha` is its value before the loop. */
MRS_INLINE mrs_tt_entry make_tt_entry(mrs_tt_entry entry, const search_node *node,
                                      const node_state *state, int alpha)
{
    entry.score = (int16_t)mrs_adjust_score_for_ply(state->best_score, -node->ply);
    entry.static_eval = (int16_t)state->static_eval;
    entry.best_step = state->best_step ? state->best_step : entry.best_step;
    entry.depth = (uint8_t)mrs_max(node->depth, 0);
    entry.bound = state->best_score >= state->beta ? MRS_BOUND_LOWER
                  : state->best_score <= alpha     ? MRS_BOUND_UPPER
                                                   : MRS_BOUND_EXACT;
    return entry;
}

static int search_position(mrs_search *search, const search_node *node, int alpha, int beta)
{
    assert(alpha < beta && node->height < MRS_MAX_HEIGHT);
    if (!mrs_count_node(search))
        return 0;
    uint64_t key = mrs_get_tt_key(search->rules, &node->position);
    mrs_tt *tt = node->depth > 0 ? &search->tt : &search->quiescence_tt;
    __builtin_prefetch(mrs_get_tt_bucket(tt, key));
    mrs_terminal_status status = get_node_status(search, node, key);
    if (status)
        return mrs_adjust_score_for_ply(mrs_get_terminal_score(status), node->ply);
    if (alpha >= MRS_WIN - node->ply - 1) /* Mate-distance pruning. */
        return alpha;
    if (node->height >= MRS_MAX_HEIGHT - MRS_MAX_REMOVALS - 1 && !mrs_is_mid_turn(&node->position))
        return mrs_evaluate_position(search, &node->position);

    mrs_tt_entry entry = mrs_find_tt_entry(tt, key);
    if (is_tt_cutoff(search, node, entry, alpha, beta))
        return mrs_adjust_score_for_ply(entry.score, node->ply);
    if (!probe_tables(search, node, &entry)) {
        size_t stack_offset = (size_t)node->height * search->rules->max_steps;
        node_state state = {.alpha = alpha,
                            .beta = beta,
                            .best_score = -MRS_INFINITE,
                            .static_eval = entry.static_eval,
                            .steps.items = search->step_stack + stack_offset};
        generate_node_steps(search, node, entry.best_step, &state);
        search_steps(search, node, &state);
        if (search->is_stopped)
            return 0;
        entry = make_tt_entry(entry, node, &state, alpha);
    }
    mrs_store_tt_entry(tt, key, entry);
    return mrs_adjust_score_for_ply(entry.score, node->ply);
}

int MRS_PER_CPU(SEARCH_NAME)(mrs_search *search, morris_turn turn, int alpha, int beta, int depth)
{
    search_node node = {.position = *mrs_get_current_position(search->game), .depth = depth};
    search->path_keys[0] = mrs_compute_position_key(&node.position, false);
    node.depth -= mrs_is_mid_turn(&node.position);
    for (unsigned i = 0; i < mrs_get_turn_length(turn); i++)
        node = make_child(search, &node, mrs_get_turn_step(turn, i));
    return search_child(search, &node, alpha, beta);
}
