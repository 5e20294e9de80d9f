/* engine.c: creates engines, and validates and starts their searches. */
#include "engine/engine.h"

#include "base/error.h"
#include "base/os_clock.h"
#include "base/sized_struct.h"
#include "engine/analysis.h"
#include "engine/iterative_deepening.h"
#include "position/turns.h"
#include "solver/quick.h"

#include <inttypes.h>

constexpr uint32_t DEFAULT_HASH_MIB = 4;
constexpr uint32_t MAX_HASH_MIB = 65536;
constexpr uint32_t QUIESCENCE_TT_KIB = 128;
constexpr uint64_t DEFAULT_NODE_LIMIT = 500'000;
/* The memory of a proof search under the quiet limit, as a multiple of `hash_mib`. */
constexpr uint64_t PROOF_MEMORY_FACTOR = 4;

bool mrs_set_engine_weights(morris_engine *engine, const uint8_t *weights)
{
    mrs_destroy_features(&engine->network.features);
    bool is_ready = mrs_init_features(&engine->network.features, engine->rules);
    engine->network.weights = is_ready ? weights : nullptr;
    return is_ready;
}

/* Returns false if memory ran out. */
[[nodiscard]] static bool init_engine(morris_engine *engine, const morris_engine_options *options)
{
    const morris_rules *rules = engine->rules;
    mrs_root *root = &engine->root;
    mrs_search *search = &root->search;
    uint32_t hash_mib = options->hash_mib ? options->hash_mib : DEFAULT_HASH_MIB;
    root->search_turn = rules->has_extensions ? MRS_CPU_SELECT(rules->cpu, mrs_search_turn_extended)
                                              : MRS_CPU_SELECT(rules->cpu, mrs_search_turn_basic);
    root->max_proof_bytes = PROOF_MEMORY_FACTOR * hash_mib << 20;
    search->evaluate_handcrafted = mrs_select_handcrafted_eval(rules);
    search->evaluate_network = MRS_CPU_SELECT(rules->cpu, mrs_evaluate_network);
    search->step_stack =
        calloc((size_t)MRS_MAX_HEIGHT * rules->max_steps, sizeof *search->step_stack);
    if (!search->step_stack || !mrs_init_tt(&search->tt, 1024 * hash_mib) ||
        !mrs_init_tt(&search->quiescence_tt, QUIESCENCE_TT_KIB))
        return false;
    const uint8_t *weights = mrs_find_builtin_weights(rules);
    if (weights && !options->general_evaluation && !mrs_set_engine_weights(engine, weights))
        return false;
    return options->no_solving || !mrs_solve_if_quick(rules, &engine->solved_tables);
}

morris_status morris_engine_new(const morris_rules *rules, const morris_engine_options *options,
                                morris_engine **out, morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, rules);
    MRS_REQUIRE_NON_NULL(error, out);
    morris_engine_options settings;
    MRS_TRY(mrs_read_sized_struct(options, &settings, sizeof settings, error));
    if (settings.hash_mib > MAX_HASH_MIB)
        return mrs_fail(error, MORRIS_E_LIMIT,
                        "options.hash_mib is %" PRIu32 "; the maximum is %" PRIu32,
                        settings.hash_mib, MAX_HASH_MIB);

    morris_engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return mrs_fail_memory(error);
    engine->rules = morris_rules_retain(rules);
    if (!init_engine(engine, &settings)) {
        morris_engine_free(engine);
        return mrs_fail_memory(error);
    }
    *out = engine;
    return MORRIS_OK;
}

void morris_engine_free(morris_engine *engine)
{
    if (!engine)
        return;
    free(engine->root.search.step_stack);
    mrs_destroy_tt(&engine->root.search.tt);
    mrs_destroy_tt(&engine->root.search.quiescence_tt);
    mrs_destroy_features(&engine->network.features);
    morris_tables_free(engine->caller_tables);
    morris_tables_free(engine->solved_tables);
    morris_rules_free(engine->rules);
    free(engine);
}

morris_status morris_engine_set_tables(morris_engine *engine, const morris_tables *tables,
                                       morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, engine);
    if (tables)
        MRS_TRY(mrs_check_table_rules(tables, engine->rules, error));
    morris_tables *previous_tables = engine->caller_tables;
    engine->caller_tables = morris_tables_retain(tables);
    morris_tables_free(previous_tables);
    return MORRIS_OK;
}

/* Copies `caller_options` into the root, and tightens their limits to those of their level. */
[[nodiscard]] static morris_status read_search_options(morris_engine *engine,
                                                       const morris_search_options *caller_options,
                                                       morris_error **error)
{
    mrs_root *root = &engine->root;
    morris_search_options *options = &root->options;
    MRS_TRY(mrs_read_sized_struct(caller_options, options, sizeof *options, error));
    if (options->level > MORRIS_LEVEL_HIGHEST)
        return mrs_fail(error, MORRIS_E_ARGUMENT, "level %" PRIu32 " is not from %d to %d",
                        options->level, MORRIS_LEVEL_LOWEST, MORRIS_LEVEL_HIGHEST);
    root->level = mrs_get_level(options->level ? options->level : MORRIS_LEVEL_HIGHEST,
                                engine->network.weights);
    if (!options->time_ms && !options->depth && !options->nodes)
        options->nodes = DEFAULT_NODE_LIMIT;
    if (!options->nodes || options->nodes > root->level->max_nodes)
        options->nodes = root->level->max_nodes;
    if (!options->depth || options->depth > root->level->max_depth)
        options->depth = root->level->max_depth;
    return MORRIS_OK;
}

static void append_root_move(void *context, morris_turn turn, const mrs_position *)
{
    mrs_root *root = context;
    root->moves[root->move_count++].turn = turn;
}

static int compare_turns(const void *first, const void *second)
{
    morris_turn a = ((const mrs_root_move *)first)->turn, b = ((const mrs_root_move *)second)->turn;
    return (a > b) - (a < b);
}

/* Fills root->moves from options.root_turns. They are sorted, so that duplicates are adjacent and
 * the caller's order cannot change the answer. */
[[nodiscard]] static morris_status copy_root_turns(mrs_root *root, morris_error **error)
{
    const morris_search_options *options = &root->options;
    MRS_REQUIRE_NON_NULL(error, options->root_turns);
    for (size_t i = 0; i < options->root_turn_count; i++) {
        root->moves[i].turn = morris_game_normalize_turn(root->search.game, options->root_turns[i]);
        if (!root->moves[i].turn)
            return mrs_fail(error, MORRIS_E_ILLEGAL, "options.root_turns[%zu] is not a legal turn",
                            i);
    }
    qsort(root->moves, options->root_turn_count, sizeof *root->moves, compare_turns);
    for (size_t i = 0; i < options->root_turn_count; i++)
        if (!root->move_count || root->moves[i].turn != root->moves[root->move_count - 1].turn)
            root->moves[root->move_count++].turn = root->moves[i].turn;
    return MORRIS_OK;
}

[[nodiscard]] static morris_status list_root_moves(mrs_root *root, morris_error **error)
{
    const morris_game *game = root->search.game;
    size_t count = root->options.root_turn_count;
    root->move_count = 0;
    root->moves =
        calloc(count ? count : morris_game_legal_turns(game, nullptr, 0), sizeof *root->moves);
    if (!root->moves)
        return mrs_fail_memory(error);
    if (count)
        return copy_root_turns(root, error);
    mrs_visit_turns(game->rules, mrs_get_current_position(game), append_root_move, root);
    return MORRIS_OK;
}

/* Prepares a search for the best turn alone. Call finish_search() whether or not it succeeds. */
[[nodiscard]] static morris_status prepare_search(morris_engine *engine, const morris_game *game,
                                                  const morris_search_options *options,
                                                  morris_error **error)
{
    mrs_root *root = &engine->root;
    root->start_time_ns = mrs_get_time_ns();
    /* The size of the step stack must not depend on fingerprints never colliding. */
    if (game->rules->value_fingerprint != engine->rules->value_fingerprint ||
        game->rules->max_steps > engine->rules->max_steps)
        return mrs_fail(error, MORRIS_E_MISMATCH, "the game has different rules from the engine");
    if (game->terminal_status)
        return mrs_fail(error, MORRIS_E_ILLEGAL, "the game is over");
    MRS_TRY(read_search_options(engine, options, error));
    mrs_search *search = &root->search;
    search->game = game;
    search->rules = game->rules;
    search->network =
        root->level->uses_network && engine->network.weights ? &engine->network : nullptr;
    search->prober = (mrs_prober){.game = game, .error = error};
    if (root->level->uses_tables)
        search->prober.tables =
            engine->solved_tables ? engine->solved_tables : engine->caller_tables;
    search->stops_on_table_error = false;
    root->multi_pv_count = 1;
    root->stop = nullptr;
    root->progress = nullptr;
    return list_root_moves(root, error);
}

static void finish_search(mrs_root *root)
{
    free(root->moves);
    morris_analysis_free(root->analysis);
    root->moves = nullptr;
    root->analysis = nullptr;
}

[[nodiscard]] static morris_status find_best_turn(morris_engine *engine, const morris_game *game,
                                                  const morris_search_options *options,
                                                  morris_turn *turn, morris_error **error)
{
    MRS_TRY(prepare_search(engine, game, options, error));
    morris_status status = mrs_run_root_search(&engine->root);
    if (status != MORRIS_E_MEMORY)
        *turn = engine->root.moves[0].turn;
    return status;
}

morris_status morris_engine_best_turn(morris_engine *engine, const morris_game *game,
                                      const morris_search_options *options, morris_turn *turn,
                                      morris_error **error)
{
    mrs_clear_error(error);
    if (turn)
        *turn = MORRIS_TURN_NONE;
    MRS_REQUIRE_NON_NULL(error, engine);
    MRS_REQUIRE_NON_NULL(error, game);
    MRS_REQUIRE_NON_NULL(error, turn);
    morris_status status = find_best_turn(engine, game, options, turn, error);
    finish_search(&engine->root);
    return status;
}

/* Runs a prepared search with `line_count` lines, and transfers its analysis to `*out`. */
[[nodiscard]] static morris_status run_analysis(mrs_root *root, size_t line_count,
                                                morris_analysis **out, morris_error **error)
{
    root->search.stops_on_table_error = true;
    root->multi_pv_count = mrs_min(line_count, root->move_count);
    root->analysis = mrs_create_analysis(root->multi_pv_count);
    if (!root->analysis)
        return mrs_fail_memory(error);
    MRS_TRY(mrs_run_root_search(root));
    *out = root->analysis;
    root->analysis = nullptr;
    return MORRIS_OK;
}

morris_status morris_engine_analyse(morris_engine *engine, const morris_game *game,
                                    const morris_search_options *options, size_t candidate_count,
                                    const morris_stop *stop, morris_analysis_fn progress,
                                    void *context, morris_analysis **out, morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, engine);
    MRS_REQUIRE_NON_NULL(error, game);
    MRS_REQUIRE_NON_NULL(error, out);
    if (!candidate_count)
        return mrs_fail(error, MORRIS_E_ARGUMENT, "candidate_count is 0; the minimum is 1");
    mrs_root *root = &engine->root;
    morris_status status = prepare_search(engine, game, options, error);
    root->stop = stop;
    root->progress = progress;
    root->progress_context = context;
    status = status ? status : run_analysis(root, candidate_count, out, error);
    finish_search(root);
    return status;
}
