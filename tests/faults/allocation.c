/* Each allocation fails in turn: the call reports it, changes nothing, leaks nothing, and works
 * when it is retried. */
#include "faults/call.h"
#include "faults/failing_malloc.h"

/* Returns false once `allocation_index` is past the call's last allocation. */
static bool fail_in_call(const api_function *function, long allocation_index, bool is_persistent)
{
    size_t live = count_live_allocations();
    api_call *call = prepare_call(function);
    uint64_t before = hash_call_state(call);
    fail_allocation(allocation_index, is_persistent);
    int64_t result = run_call(call);
    bool failed = stop_fault_injection();

    if (failed && !returns_status(function) && !is_one_of(function->name, "morris_batch_game"))
        fail_msg("%s allocates, but cannot report a failure", function->name);
    if (failed && result != MORRIS_OK && result != MORRIS_E_MEMORY)
        fail_msg("%s returned %d when allocation %ld failed", function->name, (int)result,
                 allocation_index);
    if (failed && result == MORRIS_E_MEMORY) {
        check_call_outputs(call, MORRIS_E_MEMORY);
        if (hash_call_state(call) != before)
            fail_msg("%s changed a handle when allocation %ld failed", function->name,
                     allocation_index);
    }
    free_call(call);
    if (count_live_allocations() != live)
        fail_msg("%s leaked when allocation %ld failed", function->name, allocation_index);
    return failed;
}

static void every_function_handles_allocation_failure(void **state)
{
    (void)state;
    long failure_count = 0;
    for (const api_function *function = api_functions; function->name; function++)
        for (long allocation_index = 0; fail_in_call(function, allocation_index, false);
             allocation_index++)
            failure_count += fail_in_call(function, allocation_index, true);
    assert_true(failure_count > 100);
}

/*
 * These scenarios reach allocations that one small call does not. RETRY repeats a call that ran out
 * of memory, so a scenario must return the same result whichever allocation failed.
 */
#define RETRY(call)                     \
    do {                                \
        morris_status status_ = (call); \
        if (status_ == MORRIS_E_MEMORY) \
            status_ = (call);           \
        assert_ok(status_);             \
    } while (0)

static void fail_each_allocation(uint64_t (*scenario)(void))
{
    uint64_t expected = scenario();
    long allocation_index = 0;
    for (bool failed = true; failed; allocation_index++) {
        size_t live = count_live_allocations();
        fail_allocation(allocation_index, false);
        uint64_t result = scenario();
        failed = stop_fault_injection();
        if (result != expected || count_live_allocations() != live)
            fail_msg("a different result or a leak, when allocation %ld failed", allocation_index);
    }
    assert_true(allocation_index > 1);
}

/* Loaded beforehand, so that the scenarios do not repeat the loader's allocations. */
static morris_rules *cyclic_rules, *morabaraba, *rota;

static uint64_t play_long_game(void)
{
    morris_game *game = nullptr;
    morris_game *copy = nullptr;
    uint64_t seed = 1;
    RETRY(morris_game_new(cyclic_rules, MORRIS_WHITE, &game));
    RETRY(morris_game_new(rota, MORRIS_WHITE, &copy));
    for (int i = 0; i < 300; i++) {
        morris_turn turn = morris_game_random_turn(game, &seed);
        RETRY(i % 2 ? morris_game_play_turn(game, turn)
                    : morris_game_play(game, get_turn_text(game, turn), nullptr));
    }
    RETRY(morris_game_play_random(game, &seed, 2000));
    RETRY(morris_game_assign(copy, game));
    RETRY(morris_game_transform(copy, 1));
    morris_playout_totals totals = {.struct_size = sizeof totals};
    RETRY(morris_game_playouts(copy, 1, nullptr, &totals));
    uint64_t result = morris_game_hash(copy) + morris_game_played_steps(copy, nullptr, 0) + seed;
    morris_game_free(game);
    morris_game_free(copy);
    return result + totals.steps;
}

static uint64_t hash_slot(morris_batch *batch, size_t slot)
{
    const morris_game *game = morris_batch_game(batch, slot);
    return morris_game_hash(game ? game : morris_batch_game(batch, slot));
}

static uint64_t step_batch(void)
{
    enum {
        SLOTS = 3
    };
    morris_batch_options options = {.struct_size = sizeof options, .max_steps = 300};
    options.random_steps = 200;
    morris_batch *batch = nullptr;
    RETRY(morris_batch_new(cyclic_rules, SLOTS, &options, &batch, nullptr));
    uint64_t result = 0;
    for (int i = 0; i < 700; i++) {
        morris_action actions[SLOTS];
        RETRY(morris_batch_random_actions(batch, actions));
        RETRY(morris_batch_step(batch, actions, nullptr, nullptr));
        result = result * 31 + hash_slot(batch, (size_t)i % SLOTS);
        if (i % 100 == 99)
            RETRY(morris_batch_copy_slots(batch, nullptr, batch, (size_t[]){1, 2, 0}, SLOTS,
                                          nullptr));
    }
    RETRY(morris_batch_reset(batch, nullptr));
    result += hash_slot(batch, SLOTS - 1);
    morris_batch_free(batch);
    return result;
}

static uint64_t run_tree_search(void)
{
    const morris_batch_options batch_options = {sizeof batch_options, .random_steps = 40};
    const morris_mcts_options options = {sizeof options, .leaves_per_tree = 3};
    morris_batch *batch = nullptr;
    morris_mcts *mcts = nullptr;
    RETRY(morris_batch_new(rota, 4, &batch_options, &batch, nullptr));
    RETRY(morris_mcts_new(rota, 4, &options, &mcts, nullptr));
    RETRY(morris_mcts_start_search(mcts, batch, 300, nullptr));
    uint64_t result = 0;
    for (size_t leaf_count = 1; leaf_count; result = result * 31 + leaf_count) {
        RETRY(morris_mcts_select_leaves(mcts, nullptr, &leaf_count, nullptr));
        if (leaf_count)
            RETRY(morris_mcts_expand_leaves(mcts, nullptr, nullptr, nullptr));
    }
    morris_mcts_free(mcts);
    morris_batch_free(batch);
    return result;
}

static uint64_t parse_and_edit_tree(void)
{
    static const char pgn[] = "[Variant \"Achi\"][Overrides \"hand=3\"]\n"
                              "b2 ({Or} a1 $14 b1 (a1) (c1 {c})) (zz) (c3) a3 {[%clk 0:01:00]} *";
    morris_record *record = nullptr;
    RETRY(morris_record_parse(nullptr, pgn, sizeof pgn - 1, &record, nullptr));
    morris_node children[3];
    morris_node_get_children(record, MORRIS_NODE_ROOT, children, 3);
    morris_node node = children[2];
    uint64_t seed = 1;
    for (int i = 0; i < 4; i++) {
        morris_game *game = nullptr;
        RETRY(morris_node_create_game(record, node, &game));
        const morris_node parent = node;
        const morris_turn turn = morris_game_random_turn(game, &seed);
        morris_game_free(game);
        RETRY(morris_node_add_turn(record, parent, turn, &node, nullptr));
        RETRY(morris_node_set_clock(record, node, 1000));
    }
    RETRY(morris_node_promote_variation(record, node));
    RETRY(morris_node_delete_variation(record, children[1]));
    uint64_t result =
        morris_record_pgn(record, nullptr, 0) ^ morris_game_hash(morris_record_game(record));
    morris_record_free(record);
    return result;
}

static uint64_t save_and_load_record(void)
{
    static char text[1 << 16];
    morris_game *game = nullptr;
    morris_record *record = nullptr;
    morris_record *loaded = nullptr;
    uint64_t seed = 1;
    RETRY(morris_game_new(cyclic_rules, MORRIS_BLACK, &game));
    RETRY(morris_record_new(game, &record));
    RETRY(morris_game_play_random(game, &seed, 200));
    RETRY(morris_record_set_game(record, game));
    RETRY(morris_record_set_tag(record, "Event", "A test", nullptr));
    for (size_t turn = 0; turn < 200; turn += 9)
        RETRY(morris_record_set_comment(record, turn, "Worth a remark"));
    size_t length = morris_record_pgn(record, text, sizeof text);
    RETRY(morris_record_parse(nullptr, text, length, &loaded, nullptr));
    uint64_t result = morris_record_pgn(loaded, nullptr, 0) + length;
    morris_record_free(loaded);
    morris_record_free(record);
    morris_game_free(game);
    return result;
}

static uint64_t run_analysis(const morris_rules *rules, const morris_tables *tables)
{
    morris_engine_options engine_options = {sizeof engine_options, .hash_mib = 1, .no_solving = 1};
    morris_search_options search_options = {.struct_size = sizeof search_options, .nodes = 2000};
    morris_game *game = nullptr;
    morris_engine *engine = nullptr;
    morris_analysis *analysis = nullptr;
    RETRY(morris_game_new(rules, MORRIS_WHITE, &game));
    RETRY(morris_engine_new(rules, &engine_options, &engine, nullptr));
    RETRY(morris_engine_set_tables(engine, tables, nullptr));
    RETRY(morris_engine_analyse(engine, game, &search_options, 3, nullptr, nullptr, nullptr,
                                &analysis, nullptr));
    uint64_t result =
        morris_analysis_turn(analysis, 0) + (uint64_t)morris_analysis_score(analysis, 2);
    morris_analysis_free(analysis);
    morris_engine_free(engine);
    morris_game_free(game);
    return result;
}

static uint64_t run_search(void)
{
    return run_analysis(morabaraba, nullptr);
}

static uint64_t solve_in_memory_and_play(void)
{
    morris_solve_options options = {.struct_size = sizeof options, .threads = 2};
    morris_tables *tables = nullptr;
    RETRY(morris_solve(rota, nullptr, &options, &tables, nullptr));
    uint64_t result = run_analysis(rota, tables);
    morris_tables_free(tables);
    return result;
}

static void scenarios_recover_after_allocation_failure(void **state)
{
    (void)state;
    cyclic_rules = load_rules("points: [a, b, c, d, e, f]\nedges: [[a, b, c, d, e, f, a]]\n"
                              "hand: 1\nrepetition: 0\nbans: [{to: a, first_plies: 1}]",
                              nullptr);
    morabaraba = load_rules("morabaraba", nullptr);
    rota = load_rules("rota", nullptr);
    fail_each_allocation(play_long_game);
    fail_each_allocation(step_batch);
    fail_each_allocation(run_tree_search);
    fail_each_allocation(save_and_load_record);
    fail_each_allocation(parse_and_edit_tree);
    fail_each_allocation(run_search);
    fail_each_allocation(solve_in_memory_and_play);
    morris_rules_free(cyclic_rules);
    morris_rules_free(morabaraba);
    morris_rules_free(rota);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_handles_allocation_failure),
        cmocka_unit_test(scenarios_recover_after_allocation_failure),
    };
    return cmocka_run_group_tests(tests, set_up_call_inputs, tear_down_temporary_directory);
}
