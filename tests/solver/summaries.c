/* A directory with summaries gives the same results as tables without them. */
#include "solver/solver_helpers.h"
#include "support/random_definition.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char game[] = "five-mens-morris";

/* Returns the number of summaries. */
static int compare_with_whole_tables(const char *definition, const char *directory,
                                     uint32_t values_only)
{
    const morris_solve_options *options = SOLVE_OPTIONS(.values_only = values_only, .threads = 1);
    morris_tables *whole = solve_game(definition, nullptr, nullptr, options);
    morris_tables *opened = nullptr;
    assert_ok(solve_with_summaries(morris_tables_rules(whole), directory, options, nullptr));
    assert_ok(morris_tables_open(morris_tables_rules(whole), directory, nullptr, &opened, nullptr));
    assert_same_tables(opened, whole);
    verify_tables(opened, 20);
    int summaries = count_summaries(opened);
    assert_int_equal(count_summaries(whole), 0);
    morris_tables_free(opened);
    morris_tables_free(whole);
    assert_int_equal(remove_directory_tree(directory), 0);
    return summaries;
}

static void five_mens_morris_keeps_its_values(void **state)
{
    for (uint32_t values_only = 0; values_only < 2; values_only++)
        assert_true(compare_with_whole_tables(game, join_path(*state, "t"), values_only) > 10);
}

static void random_games_keep_their_values(void **state)
{
    static model_rules model;
    int summarized_count = 0;
    for (uint32_t seed = 0; summarized_count < 10; seed++) {
        assert_true(seed < 1000);
        rng_state rng = {3000000 + seed};
        do
            generate_definition(&rng, &(random_shape){5, 8, 5}, &model);
        while (model.no_return || model.on_line != MODEL_LINE_REMOVES);
        model.fly_at = model.fly_at > 2 ? 0 : model.fly_at;
        char *yaml = model_format_definition(&model);
        summarized_count += compare_with_whole_tables(yaml, join_path(*state, "t"), seed % 2) > 0;
        free(yaml);
    }
}

static off_t get_file_size(const char *directory, const char *name)
{
    struct stat attributes;
    assert_int_equal(stat(join_path(directory, name), &attributes), 0);
    return attributes.st_size;
}

static void small_games_and_endgames_are_kept_whole(void **state)
{
    static const char summarized_name[] = "hands-0-0-men-4-5.mtb";
    morris_rules *rules = load_rules(game, nullptr);
    assert_ok(solve_with_summaries(rules, *state, SOLVE_OPTIONS(.max_men = 10), nullptr));
    assert_true(get_file_size(*state, summarized_name) > 1000);
    assert_ok(morris_solve(rules, *state, nullptr, nullptr, nullptr));
    assert_true(get_file_size(*state, summarized_name) > 1000);
    assert_ok(solve_with_summaries(rules, *state, nullptr, nullptr));
    assert_int_equal(get_file_size(*state, summarized_name), 80);
    assert_true(get_file_size(*state, "hands-0-0-men-5-4.mtb") > 1000);
    morris_rules_free(rules);
}

static void an_open_handle_survives_summarization(void **state)
{
    morris_tables *opened = solve_game(game, nullptr, *state, nullptr);
    morris_tables *whole = solve_game(game, nullptr, nullptr, nullptr);
    assert_ok(solve_with_summaries(morris_tables_rules(whole), *state, nullptr, nullptr));
    assert_int_equal(count_summaries(opened), 0);
    assert_same_tables(opened, whole);
    morris_tables_free(whole);
    morris_tables_free(opened);
}

static void a_summary_is_unknown_without_its_successors(void **state)
{
    static const char position[] = "WW.B.BW.BB.B.W.. w 0 0";
    morris_rules *rules = load_rules(game, nullptr);
    morris_tables *tables = nullptr;
    assert_ok(solve_with_summaries(rules, *state, nullptr, nullptr));
    assert_int_equal(remove(join_path(*state, "hands-0-0-men-5-4.mtb")), 0);
    assert_ok(morris_tables_open(rules, *state, nullptr, &tables, nullptr));
    assert_string_equal(get_position_value_text(tables, position), "unknown");
    morris_tables_free(tables);
    morris_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        directory_test(five_mens_morris_keeps_its_values),
        directory_test(random_games_keep_their_values),
        directory_test(small_games_and_endgames_are_kept_whole),
        directory_test(an_open_handle_survives_summarization),
        directory_test(a_summary_is_unknown_without_its_successors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
