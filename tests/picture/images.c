/* Checks that docs/images matches what the library draws. With --write, regenerates the files. */
#include "source_directory.h"
#include "support/temporary_files.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

static constexpr size_t SIZE = 1 << 16;

static bool should_write;

static void check_image(const char *name, const char *expected_svg, size_t length)
{
    static char stored_svg[SIZE];
    char path[1024];
    snprintf(path, sizeof path, "%s/../docs/images/%s.svg", TESTS_DIR, name);
    assert_in_range(length, 1, SIZE - 1);
    if (should_write)
        write_file(path, expected_svg, length);

    FILE *file = fopen(path, "r");
    stored_svg[file ? fread(stored_svg, 1, SIZE - 1, file) : 0] = '\0';
    if (file)
        fclose(file);
    if (strcmp(stored_svg, expected_svg) != 0)
        fail_msg("docs/images/%s.svg is out of date: build the target \"images\"", name);
}

/* Frees `game`. */
static void check_position_image(const char *name, morris_game *game)
{
    static char svg[SIZE];
    size_t length = morris_game_svg(game, nullptr, svg, SIZE);
    morris_game_free(game);
    check_image(name, svg, length);
}

static void each_shipped_game_has_a_current_picture(void **)
{
    for (size_t i = 0; i < morris_shipped_count(); i++)
        check_position_image(morris_shipped_name(i),
                             make_game(morris_shipped_name(i), nullptr, nullptr, nullptr));
}

static void the_readme_has_a_current_picture(void **)
{
    check_position_image("readme",
                         make_game("morris", nullptr, nullptr,
                                   "d6 f4 b4 d2 b6 f6 f2 b2 c4 a4 d5 d7 e5 c5 g7 d3 e3 g1 "
                                   "g7-g4 g1-d1xe5"));
}

static void the_evaluation_graph_is_current(void **)
{
    /* The evaluations are illustrative, so that the image does not depend on the engine. */
    static const char pgn[] =
        "1. d6 {[%eval 0.05]} f4 {[%eval 0]} 2. b4 {[%eval 0.1]} d2 {[%eval 0.05]} "
        "3. b6 {[%eval 0.15]} f6?! {[%eval 0.55]} 4. f2 {[%eval 0.6]} b2 {[%eval 0.7]} "
        "5. c4 {[%eval 0.65]} a4 {[%eval 0.9]} 6. d5? {[%eval -0.1]} d7 {[%eval -0.15]} "
        "7. e5 {[%eval -0.3]} c5 {[%eval -0.25]} 8. g7?? {[%eval -2.5]} d3 {[%eval -2.8]} "
        "9. e3 {[%eval -3.5]} g1 {[%eval -4]} 10. g7-g4 {[%eval #-25]} g1-d1xe5 {[%eval #-24]}";
    static char svg[SIZE];
    morris_rules *rules = load_rules("morris", nullptr);
    morris_record *record = nullptr;
    assert_ok(morris_record_parse(rules, pgn, strlen(pgn), &record, nullptr));
    const morris_plot_options options = {sizeof options,
                                         .current_node = morris_record_get_node(record, 13)};
    size_t length = morris_record_plot_evaluations(record, &options, svg, SIZE);
    morris_record_free(record);
    morris_rules_free(rules);
    check_image("evaluations", svg, length);
}

int main(int argc, char **argv)
{
    should_write = argc == 2 && strcmp(argv[1], "--write") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shipped_game_has_a_current_picture),
        cmocka_unit_test(the_readme_has_a_current_picture),
        cmocka_unit_test(the_evaluation_graph_is_current),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
