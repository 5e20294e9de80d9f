/* The search signature: node counts and scores of fixed-depth searches.
 *
 * Any change to the search, the move ordering or an evaluation changes these figures, which are
 * those of release 1.0. A refactoring must leave them alone. A change that is meant to alter the
 * search must be measured with bench-match and bench-errors before they are updated. */
#include "engine_helpers.h"

typedef struct signature_case {
    const char *game, *overrides, *turns;
    uint32_t flags, depth;
    size_t candidate_count;
    uint64_t expected_nodes;
    int32_t expected_score;
} signature_case;

static void fixed_depth_searches_visit_the_recorded_number_of_nodes(void **state)
{
    (void)state;
    static const char midgame[] = "d6 f4 d2 b4 g4 d7 a4 d1 d5 d3 e4 f6 f2 b2 b6 g7 a7 c3";
    static const signature_case cases[] = {
        {"morris", nullptr, "d6 d2", 0, 7, 1, 51700, 0},
        {"morris", nullptr, midgame, 0, 12, 3, 139904, 276},
        {"morris", "quiet_limit=12", midgame, GENERAL_EVALUATION, 13, 1, 243739, 301},
        {"morabaraba", nullptr, "d6 d2 b4", 0, 7, 1, 72468, 22},
        {"lasker-morris", "removals=per_line", "d6 d2 b4 f4", 0, 6, 2, 38646, 53},
        {"dara", nullptr, nullptr, 0, 5, 1, 12581, 96},
        {"teeko", nullptr, "c3 b2", 0, 7, 1, 33564, 39},
        {"qubic", nullptr, nullptr, 0, 5, 1, 64140, 20},
        {"achi", nullptr, nullptr, 0, 11, 1, 4711, 29989},
    };
    unsigned mismatch_count = 0;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const signature_case *item = &cases[i];
        morris_game *game = make_game(item->game, item->overrides, nullptr, item->turns);
        morris_engine *engine = make_engine(game, item->flags | NO_SOLVING);
        morris_analysis *analysis =
            run_analysis(engine, game, LIMITS(.depth = item->depth), item->candidate_count);
        uint64_t nodes = morris_analysis_nodes(analysis);
        int32_t score = morris_analysis_score(analysis, 0);
        if (nodes != item->expected_nodes || score != item->expected_score) {
            print_error("case %zu (%s): nodes and score are %llu, %d\n", i, item->game,
                        (unsigned long long)nodes, score);
            mismatch_count++;
        }
        morris_analysis_free(analysis);
        morris_engine_free(engine);
        morris_game_free(game);
    }
    assert_int_equal(mismatch_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_depth_searches_visit_the_recorded_number_of_nodes)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
