/* iterative_deepening.c: searches the root moves one turn deeper at a time. The ranking is valid
 * after every move searched, so a stop discards nothing but the current move's search. */
#include "engine/iterative_deepening.h"

#include "base/os_clock.h"
#include "engine/analysis.h"
#include "engine/root_tables.h"

constexpr uint64_t POLL_INTERVAL_NODES = 256;
constexpr uint64_t REPORT_INTERVAL_NS = 200'000'000;
constexpr int OPENING_NOISE = 6;
constexpr int MIN_ASPIRATION_MARGIN = 16;
constexpr int MAX_ASPIRATION_MARGIN = 1000;
/* A side whose score exceeds the threshold is penalized for each earlier occurrence of the position
 * that it moves to, so that it makes progress before the repetition rule forces it to. */
constexpr int REPETITION_SCORE_THRESHOLD = 40;
constexpr int REPETITION_PENALTY = 20;

static void report_progress(mrs_root *root)
{
    if (!root->progress)
        return;
    mrs_update_analysis(root);
    if (!root->search.prober.status && !root->progress(root->progress_context, root->analysis))
        root->search.is_stopped = true;
    root->last_report_time_ns = mrs_get_time_ns();
}

static void poll_limits(mrs_search *search)
{
    mrs_root *root = (mrs_root *)search;
    uint64_t now_ns = mrs_get_time_ns(), remaining_nodes = root->options.nodes - search->nodes;
    search->next_poll = search->nodes + mrs_min(remaining_nodes, POLL_INTERVAL_NODES);
    if (!remaining_nodes || mrs_must_stop_search(root, now_ns))
        search->is_stopped = true;
    else if (now_ns - root->last_report_time_ns >= REPORT_INTERVAL_NS)
        report_progress(root);
}

static int add_bias(int score, int bias)
{
    return mrs_is_decisive(score) ? score
                                  : mrs_clamp(score + bias, -MRS_MAX_ESTIMATE, MRS_MAX_ESTIMATE);
}

/* Gives `move` its bias and its score at depth 0. */
static void evaluate_root_move(const mrs_root *root, mrs_root_move *move)
{
    const morris_game *game = root->search.game;
    mrs_position after = mrs_get_position_after(game, move->turn);
    mrs_terminal_status status = mrs_get_status_in_game(game, &after);
    if (status) {
        move->score = mrs_adjust_score_for_ply(-mrs_get_terminal_score(status), 1);
        move->known = move->score ? mrs_convert_score_to_result(move->score)
                                  : mrs_make_wdl_result(MORRIS_VALUE_DRAW);
        move->is_final = true;
        return;
    }
    int score = -mrs_evaluate_position(&root->search, &after);
    int max_noise =
        mrs_max(root->level->max_noise, mrs_should_vary_opening(root) ? OPENING_NOISE : 0);
    move->bias = max_noise ? mrs_get_score_noise(root->options.seed, &after, max_noise) : 0;
    if (score > REPETITION_SCORE_THRESHOLD)
        move->bias -= REPETITION_PENALTY * (int)mrs_min(mrs_count_repetitions(game, &after), 100U);
    move->score = add_bias(score, move->bias);
}

/* Scores every move before the limits apply, so that there is an answer however soon the search
 * stops. Only with very many moves can the time run out here; the rest then rank last. */
static void init_root_moves(mrs_root *root)
{
    for (size_t i = 0; i < root->move_count; i++) {
        mrs_root_move *move = &root->moves[i];
        *move = (mrs_root_move){.turn = move->turn,
                                .known = mrs_make_wdl_result(MORRIS_VALUE_UNKNOWN),
                                .score = -MRS_MAX_ESTIMATE};
        if ((i + 1) % POLL_INTERVAL_NODES == 0 && mrs_must_stop_search(root, mrs_get_time_ns()))
            root->search.is_stopped = true;
        if (!root->search.is_stopped)
            evaluate_root_move(root, move);
    }
    mrs_sort_root_moves(root->moves, root->move_count);
}

/* Searches `move` at the next depth. The window and the score include its bias. */
static int search_with_bias(mrs_root *root, const mrs_root_move *move, int alpha, int beta)
{
    int raw_alpha = add_bias(alpha, -move->bias);
    int raw_beta = mrs_max(raw_alpha + 1, add_bias(beta, -move->bias));
    int raw_score = root->search_turn(&root->search, move->turn, raw_alpha, raw_beta,
                                      (int)root->completed_depth + 1);
    int score = add_bias(raw_score, move->bias);
    /* Clamping must not move a bound back inside the window. */
    return raw_score <= raw_alpha  ? mrs_min(score, alpha)
           : raw_score >= raw_beta ? mrs_max(score, beta)
                                   : score;
}

/* The exact score of `move`, by aspiration windows that widen around its previous score. */
static int search_aspiration(mrs_root *root, const mrs_root_move *move)
{
    int center = move->score;
    for (int margin = MIN_ASPIRATION_MARGIN;
         margin < MAX_ASPIRATION_MARGIN && !mrs_is_decisive(center); margin *= 4) {
        int score = search_with_bias(root, move, center - margin, center + margin);
        if (root->search.is_stopped || abs(score - center) < margin)
            return score;
        center = score;
    }
    return search_with_bias(root, move, -MRS_INFINITE, MRS_INFINITE);
}

/* Tests by a null-window search whether `move` should replace `last_pv`, the worst of the first
 * multi_pv_count moves. If so, it finds the exact score. */
static bool search_null_window(mrs_root *root, mrs_root_move *move, const mrs_root_move *last_pv)
{
    if (move->is_final || move->tier < last_pv->tier ||
        (last_pv->is_final && move->tier != last_pv->tier))
        return mrs_is_better_root_move(move, last_pv);
    int threshold = last_pv->score;
    int score = search_with_bias(root, move, threshold, threshold + 1);
    if (root->search.is_stopped)
        return false;
    /* A lower bound does not prove a loss, and an upper bound does not prove a win. */
    if (score > threshold) {
        int exact_score = search_with_bias(root, move, threshold, MRS_INFINITE);
        score = root->search.is_stopped ? mrs_max(score, -MRS_MAX_ESTIMATE) : exact_score;
    }
    move->score = score > threshold ? score : mrs_min(score, MRS_MAX_ESTIMATE);
    return score > threshold;
}

/* Moves moves[index] up to `max_index`, and further while it is better than its predecessor. */
static void promote_move(mrs_root_move *moves, size_t index, size_t max_index)
{
    mrs_root_move move = moves[index];
    for (; index && (index > max_index || mrs_is_better_root_move(&move, &moves[index - 1]));
         index--)
        moves[index] = moves[index - 1];
    moves[index] = move;
}

static void search_iteration(mrs_root *root)
{
    mrs_root_move *moves = root->moves;
    size_t last_pv_index = root->multi_pv_count - 1;
    for (size_t i = 0; i < root->move_count && !root->search.is_stopped; i++) {
        if (i > last_pv_index) {
            if (search_null_window(root, &moves[i], &moves[last_pv_index]))
                promote_move(moves, i, last_pv_index);
            continue;
        }
        int score = moves[i].is_final ? moves[i].score : search_aspiration(root, &moves[i]);
        if (root->search.is_stopped)
            return;
        moves[i].score = score;
        promote_move(moves, i, i);
    }
    root->completed_depth += !root->search.is_stopped;
}

/* Whether deeper searches could change neither the first multi_pv_count moves nor their order. */
static bool is_ranking_certain(const mrs_root *root)
{
    const mrs_root_move *last_pv = &root->moves[root->multi_pv_count - 1];
    for (size_t i = 0; i < root->move_count; i++) {
        const mrs_root_move *move = &root->moves[i];
        int score = i < root->multi_pv_count ? move->score : last_pv->score;
        int32_t distance = mrs_convert_score_to_result(score).distance;
        /* Reductions can hide a shorter win for several iterations. */
        bool is_shortest = distance != MORRIS_DISTANCE_NONE &&
                           (distance == 1 || 2 * (uint32_t)distance <= root->completed_depth);
        if (!move->is_final && move->tier >= last_pv->tier && !is_shortest)
            return false;
    }
    return true;
}

static void reset_search(mrs_search *search)
{
    mrs_start_tt_generation(&search->tt);
    mrs_start_tt_generation(&search->quiescence_tt);
    memset(search->killers, 0, sizeof search->killers);
    memset(search->history, 0, sizeof search->history);
    search->poll = poll_limits;
    search->nodes = search->next_poll = 0;
    search->is_stopped = false;
}

morris_status mrs_run_root_search(mrs_root *root)
{
    assert(root->multi_pv_count && root->multi_pv_count <= root->move_count);
    mrs_search *search = &root->search;
    reset_search(search);
    root->last_report_time_ns = root->start_time_ns;
    root->completed_depth = 0;
    init_root_moves(root);
    if (search->prober.tables)
        mrs_rank_moves_by_tables(root);
    bool needs_search = root->move_count > 1 || root->analysis;
    while (needs_search && !search->is_stopped && root->completed_depth < root->options.depth &&
           !is_ranking_certain(root)) {
        search_iteration(root);
        if (!search->is_stopped)
            report_progress(root);
    }
    mrs_sort_root_moves(root->moves, root->multi_pv_count);
    if (root->analysis)
        mrs_update_analysis(root);
    return search->prober.status;
}
