/* root_tables.c: see root_tables.h. Wins and losses are ordered by their distance or, if the tables
 * have none, by the alpha-beta search. Draws are ordered by the number of the opponent's replies
 * that lose. */
#include "engine/root_tables.h"

#include "base/error.h"
#include "base/os_clock.h"
#include "position/turns.h"
#include "tables/game_probe.h"

constexpr int OPENING_NOISE = 4; /* In losing replies. */

static int get_tier(morris_value value)
{
    static const int tiers[] = {[MORRIS_VALUE_WIN] = 2,
                                [MORRIS_VALUE_UNSURE_WIN] = 1,
                                [MORRIS_VALUE_UNSURE_LOSS] = -1,
                                [MORRIS_VALUE_LOSS] = -2};
    return tiers[value];
}

/* The search for repetitions is bounded, so it ignores the node limit as the lookups do. */
static bool poll_time_limit(void *root, uint32_t)
{
    return !mrs_must_stop_search(root, mrs_get_time_ns());
}

static bool count_proof_nodes(void *context, uint32_t work)
{
    mrs_search *search = &((mrs_root *)context)->search;
    while (work && mrs_count_node(search))
        work--;
    return !search->is_stopped;
}

/* Copies `results`, which are in the order of the moves. Returns whether all are known. */
static bool store_results(mrs_root *root, const mrs_turn_result *results)
{
    bool are_all_known = true;
    for (size_t i = 0; i < root->move_count; i++) {
        mrs_root_move *move = &root->moves[i];
        /* A turn that ends the game has a distance even if the tables have none. */
        if (!move->is_final || mrs_is_unsure(move->known.value))
            move->known = results[i].result;
        are_all_known &= move->known.value != MORRIS_VALUE_UNKNOWN;
    }
    return are_all_known;
}

static void load_results(const mrs_root *root, mrs_turn_result *results)
{
    for (size_t i = 0; i < root->move_count; i++)
        results[i] = (mrs_turn_result){.turn = root->moves[i].turn, .result = root->moves[i].known};
}

/* With some values missing, the known ones compete with the scores of the search. */
static void score_known_moves(mrs_root *root)
{
    for (mrs_root_move *move = root->moves; move < root->moves + root->move_count; move++) {
        if (move->known.value != MORRIS_VALUE_UNKNOWN) {
            move->score = mrs_convert_result_to_score(move->known);
            move->is_final = true;
        }
    }
    mrs_sort_root_moves(root->moves, root->move_count);
}

/* A win or loss without a distance is left to the alpha-beta search, which looks for progress. */
static void assign_tiers(mrs_root *root)
{
    for (mrs_root_move *move = root->moves; move < root->moves + root->move_count; move++) {
        bool has_distance = move->known.distance != MORRIS_DISTANCE_NONE;
        move->tier = get_tier(move->known.value);
        move->is_final = has_distance || !move->tier;
        if (move->is_final)
            move->score = !move->tier      ? 0
                          : move->tier > 0 ? MRS_WIN - move->known.distance
                                           : move->known.distance - MRS_WIN;
    }
    mrs_sort_root_moves(root->moves, root->move_count);
}

typedef struct reply_counts {
    mrs_search *search;
    int losing, safe;
} reply_counts;

static void count_reply(void *context, morris_turn, const mrs_position *after)
{
    reply_counts *counts = context;
    mrs_search *search = counts->search;
    if (!mrs_count_node(search))
        return;
    if (mrs_get_terminal_result(mrs_get_status_in_game(search->game, after)) != MRS_DRAWN &&
        get_tier(mrs_probe_in_search(search, after).value) > 0)
        counts->losing++;
    else
        counts->safe++;
}

/* Scores a drawing move by the number of losing replies, and then by the fewest safe ones. A
 * position that has occurred before keeps a score of 0, since the opponent has already found a safe
 * reply there. */
static void score_drawing_move(mrs_root *root, mrs_root_move *move)
{
    mrs_search *search = &root->search;
    mrs_position after = mrs_get_position_after(search->game, move->turn);
    if (mrs_get_status_in_game(search->game, &after) || mrs_count_repetitions(search->game, &after))
        return;
    reply_counts counts = {.search = search};
    mrs_visit_turns(search->rules, &after, count_reply, &counts);
    if (search->is_stopped)
        return;
    if (mrs_should_vary_opening(root))
        counts.losing +=
            OPENING_NOISE + mrs_get_score_noise(root->options.seed, &after, OPENING_NOISE);
    move->score = 256 * mrs_min(counts.losing, 1 << 20) + 256 - mrs_min(counts.safe, 255);
}

static void rank_drawing_moves(mrs_root *root)
{
    if (root->move_count < 2 || root->moves[0].tier || root->moves[1].tier)
        return;
    for (size_t i = 0; i < root->move_count && !root->moves[i].tier; i++)
        score_drawing_move(root, &root->moves[i]);
    mrs_sort_root_moves(root->moves, root->move_count);
}

/* `results` is scratch, with an item for each move. */
static void rank_moves(mrs_root *root, mrs_turn_result *results)
{
    mrs_search *search = &root->search;
    mrs_prober *prober = &search->prober;
    bool needs_best_only = root->multi_pv_count == 1;
    prober->poll = poll_time_limit;
    prober->poll_context = root;
    load_results(root, results);
    mrs_probe_turns(prober, results, root->move_count, needs_best_only);
    search->is_stopped |= prober->status && search->stops_on_table_error;
    search->probes_placings = !store_results(root, results);
    if (search->probes_placings) {
        score_known_moves(root);
        return;
    }
    assign_tiers(root);
    /* Without distances to guide it, the proof search finds less than the alpha-beta search. */
    if (morris_tables_has_distances(prober->tables) && (root->move_count > 1 || root->analysis)) {
        prober->poll = count_proof_nodes;
        load_results(root, results);
        mrs_resolve_unsure_turns(prober, results, root->move_count, needs_best_only,
                                 root->max_proof_bytes);
        store_results(root, results);
        assign_tiers(root);
    }
    rank_drawing_moves(root);
}

void mrs_rank_moves_by_tables(mrs_root *root)
{
    mrs_turn_result *results = malloc(root->move_count * sizeof *results);
    if (results) {
        rank_moves(root, results);
    } else {
        root->search.prober.status = mrs_fail_memory(root->search.prober.error);
        root->search.is_stopped = true;
    }
    free(results);
}
