/* Games with more men than a vector has variables, for which the model is too slow. The move
 * generator verifies them, and every CPU level, thread count and score width must give the same
 * bytes. */
#include "solver/solve.h"
#include "solver/solver_helpers.h"
#include "support/random_definition.h"
#include "tables/tables.h"

#include <stdlib.h>
#include <string.h>

static void assert_same_files(const morris_tables *first, const morris_tables *second)
{
    for (uint32_t i = 0; i < first->sectors.count; i++) {
        const mrs_sector_file *first_file = mrs_get_sector_file(first, i);
        const mrs_sector_file *second_file = mrs_get_sector_file(second, i);
        if (first_file->header.file_size != second_file->header.file_size ||
            memcmp(first_file->bytes, second_file->bytes, (size_t)first_file->header.file_size) !=
                0)
            fail_msg("%s differs", first_file->name);
    }
}

static void assert_same_counts(const morris_tables *first, const morris_tables *second)
{
    for (uint32_t i = 0; i < first->sectors.count; i++) {
        const mrs_sector_header *first_file = &mrs_get_sector_file(first, i)->header;
        const mrs_sector_header *second_file = &mrs_get_sector_file(second, i)->header;
        assert_true(first_file->wins == second_file->wins &&
                    first_file->draws == second_file->draws &&
                    first_file->losses == second_file->losses);
    }
}

static morris_tables *solve_with(const char *game, const char *overrides, mrs_cpu max_cpu,
                                 const morris_solve_options *options, unsigned plane_count)
{
    morris_rules *rules = load_rules(game, overrides);
    rules->cpu = rules->cpu < max_cpu ? rules->cpu : max_cpu;
    morris_tables *tables = nullptr;
    assert_ok(mrs_solve(rules, nullptr, options, (mrs_solve_thresholds){.plane_count = plane_count},
                        &tables, nullptr));
    morris_rules_free(rules);
    return tables;
}

static void check_game(const char *game, const char *overrides, unsigned variation,
                       uint64_t samples)
{
    mrs_cpu lower_cpu = variation % 2 ? MRS_CPU_BASELINE : MRS_CPU_AVX2;
    morris_tables *tables =
        solve_with(game, overrides, MRS_CPU_AVX512, SOLVE_OPTIONS(.threads = 1), 8);
    morris_tables *narrow_tables =
        solve_with(game, overrides, lower_cpu, SOLVE_OPTIONS(.threads = 3), 3 + variation % 6);
    morris_tables *value_tables =
        solve_with(game, overrides, (mrs_cpu)(variation % 3), SOLVE_OPTIONS(.values_only = 1), 8);
    verify_tables(tables, samples);
    verify_tables(value_tables, samples / 4);
    assert_same_files(tables, narrow_tables);
    assert_same_counts(tables, value_tables);
    morris_tables_free(tables);
    morris_tables_free(narrow_tables);
    morris_tables_free(value_tables);
}

static bool is_medium_game(const char *yaml)
{
    morris_rules *rules = load_rules(yaml, nullptr);
    morris_estimate estimate = {.struct_size = sizeof estimate};
    assert_ok(morris_solve_estimate(rules, nullptr, &estimate, nullptr));
    bool is_medium = rules->total_men[0] + rules->total_men[1] >= 10 && !rules->options.no_return &&
                     estimate.positions < 3e6 && estimate.sectors < 400;
    morris_rules_free(rules);
    return is_medium;
}

static void random_games_are_right_and_the_same_on_every_path(void **)
{
    unsigned game_count = 10 * (unsigned)get_test_scale();
    static model_rules model;
    rng_state rng = {3};
    for (unsigned done_count = 0; done_count < game_count;) {
        generate_definition(&rng, &(random_shape){11, 15, 8}, &model);
        char *yaml = model_format_definition(&model);
        if (is_medium_game(yaml))
            check_game(yaml, nullptr, done_count++, 200);
        free(yaml);
    }
}

/* Real games last longer than random ones, so they reach plies with sparse frontiers. */
static void morris_variants_are_right_and_the_same_on_every_path(void **)
{
    check_game("six-mens-morris", "fly_at=3\nremovals=per_line\nblocked=pass", 5, 300);
    check_game("five-mens-morris", "protect=always\nmove_early=true\nfly_at=4", 2, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_are_right_and_the_same_on_every_path),
        cmocka_unit_test(morris_variants_are_right_and_the_same_on_every_path),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
