/* Each limit in docs/definitions.md accepts its maximum and rejects the next value. */
#include "base/text.h"
#include "definition/rejection.h"

static char yaml[2 << 20];

static mrs_string_writer begin_definition(int point_count)
{
    mrs_string_writer writer = mrs_make_string_writer(yaml, sizeof yaml);
    mrs_append_string(&writer, "hand: 9\npoints:\n");
    for (int point = 0; point < point_count; point++)
        mrs_append_format(&writer, "- p%d\n", point);
    return writer;
}

static void append_repeated(mrs_string_writer *writer, const char *piece, size_t count)
{
    while (count--)
        mrs_append_string(writer, piece);
}

static void assert_loads(const char *overrides)
{
    morris_rules_free(load_rules(yaml, overrides));
}

static void assert_exceeds_limit(const char *overrides, const char *phrase)
{
    morris_error_free(assert_rejected(yaml, overrides, MORRIS_E_LIMIT, phrase));
}

static void points_and_their_names(void **state)
{
    (void)state;
    mrs_string_writer writer = begin_definition(63);
    mrs_append_string(&writer, "- ");
    append_repeated(&writer, "n", 31);
    assert_loads(nullptr);
    mrs_append_string(&writer, "n");
    assert_exceeds_limit(nullptr, "31 characters");
    begin_definition(65);
    assert_exceeds_limit(nullptr, "64 points");
}

static void lines_count_once_each(void **state)
{
    (void)state;
    mrs_string_writer writer = begin_definition(64);
    mrs_append_string(&writer, "lines:\n");
    for (int line = 0; line < 2048; line++)
        mrs_append_format(&writer, "- [p%d, p%d]\n", line % 32, 32 + line / 32 % 32);
    assert_loads(nullptr);
    mrs_append_string(&writer, "own_lines: {black: [[p0, p1]]}\n");
    assert_exceeds_limit(nullptr, "1024 lines");
}

static void bans_and_their_plies(void **state)
{
    (void)state;
    mrs_string_writer writer = begin_definition(3);
    mrs_append_string(&writer, "bans:\n");
    append_repeated(&writer, "- {first_plies: 255}\n", 1024);
    assert_loads(nullptr);
    mrs_append_string(&writer, "- {to: p0}\n");
    assert_exceeds_limit(nullptr, "1024 bans");
    writer = begin_definition(3);
    mrs_append_string(&writer, "bans: [{first_plies: 256}]\n");
    assert_exceeds_limit(nullptr, "255");
}

static void men_and_numbers(void **state)
{
    (void)state;
    mrs_string_writer writer = begin_definition(3);
    mrs_append_string(&writer, "start: {black: [p0]}\n");
    assert_loads("hand={white: 255, black: 254}, quiet_limit=1000000");
    assert_exceeds_limit("hand=255", "254");
    assert_exceeds_limit("quiet_limit=1000001", "1000000");
    assert_exceeds_limit("fly_at=18446744073709551619", "1000000");
    mrs_append_string(&writer, "layout: {p0: [1e400, 0]}\n");
    assert_exceeds_limit(nullptr, "1000000");
}

static void removals_in_one_turn(void **state)
{
    (void)state;
    mrs_string_writer writer = begin_definition(12);
    mrs_append_string(&writer, "on_line: remove\nremovals: per_line\nlines:\n");
    for (int point = 1; point <= 7; point++)
        mrs_append_format(&writer, "- [p0, p%d]\n", point);
    assert_loads(nullptr);
    mrs_append_string(&writer, "- [p0, p8]\n");
    assert_exceeds_limit(nullptr, "8 men");
}

static void lists_in_conditions_count_once_for_each_point(void **state)
{
    (void)state;
    mrs_string_writer writer = begin_definition(32);
    mrs_append_string(&writer, "captures:\n- {remove: [p0], from: &all [p0");
    for (int point = 1; point < 32; point++)
        mrs_append_format(&writer, ", p%d", point);
    mrs_append_string(&writer, "], to: *all}\n");
    assert_loads(nullptr);
    mrs_append_string(&writer, "- {to: p1, remove: [p2]}\n");
    assert_exceeds_limit(nullptr, "1024 captures");
}

/* Writes nine captures onto p0, which remove p1 to p9. Each has the condition `condition_key` on
 * the point `condition_offset` after the next entry's victim. */
static void write_nine_captures(const char *condition_key, int condition_offset)
{
    mrs_string_writer writer = begin_definition(20);
    mrs_append_string(&writer, "captures:\n");
    for (int victim = 1; victim <= 9; victim++)
        mrs_append_format(&writer, "- {to: p0, remove: [p%d], %s: [p%d]}\n", victim, condition_key,
                          condition_offset + victim % 9 + 1);
}

static void captures_count_only_if_they_can_apply_together(void **state)
{
    (void)state;
    write_nine_captures("holding", 10);
    assert_exceeds_limit(nullptr, "one move to \"p0\" could remove 8 men");
    assert_loads("hand=7");

    /* Each entry has its own origin, or excludes its two neighbors in a cycle of nine. */
    static const struct {
        const char *condition_key;
        int condition_offset;
        size_t max_removals;
    } cases[] = {{"from", 10, 1}, {"empty", 0, 4}};
    for (size_t i = 0; i < MRS_COUNT_OF(cases); i++) {
        write_nine_captures(cases[i].condition_key, cases[i].condition_offset);
        morris_rules *rules = load_rules(yaml, nullptr);
        assert_int_equal(morris_rules_max_removals(rules), cases[i].max_removals);
        morris_rules_free(rules);
    }
}

static void captures_do_not_multiply_the_turns(void **state)
{
    (void)state;
    morris_rules *rules = load_rules("grid: {columns: 8, rows: 8}\nhand: 32\n"
                                     "captures: [{to: a1, remove: [a2, a3, a4, a5, a6, a7, a8]}]",
                                     nullptr);
    assert_int_equal(morris_rules_max_removals(rules), 7);
    assert_int_equal(morris_rules_max_turns(rules), 64);
    morris_rules_free(rules);
}

static void grid_size(void **state)
{
    (void)state;
    static const struct {
        int column_count, row_count;
        const char *phrase; /* Null if the grid is valid. */
    } cases[] = {{23, 2, nullptr},
                 {24, 2, "limit is 23"},
                 {1, 64, nullptr},
                 {8, 8, nullptr},
                 {5, 13, "65 points"}};
    for (size_t i = 0; i < MRS_COUNT_OF(cases); i++) {
        mrs_string_writer writer = mrs_make_string_writer(yaml, sizeof yaml);
        mrs_append_format(&writer,
                          "hand: 9\ngrid: {columns: %d, rows: %d, line_length: 2, gravity: true}",
                          cases[i].column_count, cases[i].row_count);
        if (cases[i].phrase)
            assert_exceeds_limit(nullptr, cases[i].phrase);
        else
            assert_loads(nullptr);
    }
}

static void size_as_given_and_as_written(void **state)
{
    (void)state;
    mrs_string_writer writer = begin_definition(3);
    append_repeated(&writer, "#", (1 << 20) - writer.length);
    assert_loads(nullptr);
    mrs_append_string(&writer, "#");
    assert_exceeds_limit(nullptr, "1048576 bytes");

    writer = begin_definition(3);
    mrs_append_string(&writer, "title: &long ");
    append_repeated(&writer, "word", 100000);
    mrs_append_string(&writer, "\naliases: [*long");
    append_repeated(&writer, ", *long", 10000);
    mrs_append_string(&writer, "]\n");
    assert_exceeds_limit(nullptr, "aliases expanded");

    writer = begin_definition(3);
    mrs_append_string(&writer, "title: ");
    append_repeated(&writer, "50\t", 300000);
    assert_exceeds_limit(nullptr, "written out in full");
}

static void nesting_aliases_and_directives(void **state)
{
    (void)state;
    mrs_string_writer writer = begin_definition(3);
    mrs_append_string(&writer, "lines: ");
    append_repeated(&writer, "[", 500000);
    assert_exceeds_limit(nullptr, "16 deep");

    writer = begin_definition(3);
    mrs_append_string(&writer, "bans:\n- &n0 {to: p0}\n");
    for (int level = 0; level < 20; level++)
        mrs_append_format(&writer, "- &n%d {<<: *n%d}\n", level + 1, level);
    assert_exceeds_limit(nullptr, "16 deep");

    writer = begin_definition(3);
    mrs_append_string(&writer, "lines:\n- &n [p0, p1]\n");
    for (int level = 0; level < 4; level++) {
        mrs_append_format(&writer, "- &%c [", 'o' + level);
        for (int copy = 0; copy < 50; copy++)
            mrs_append_format(&writer, "*%c, ", 'n' + level);
        mrs_append_string(&writer, "]\n");
    }
    assert_exceeds_limit(nullptr, "aliases expanded");

    writer = begin_definition(3);
    mrs_append_string(&writer, "edges:\n");
    append_repeated(&writer, "- &path [p0, p1]\n", 2048);
    assert_loads(nullptr);
    mrs_append_string(&writer, "- &path [p0, p1]\n");
    assert_exceeds_limit(nullptr, "2048 anchors");

    writer = mrs_make_string_writer(yaml, sizeof yaml);
    for (int tag = 0; tag < 50000; tag++)
        mrs_append_format(&writer, "%%TAG !t%d! t\n", tag);
    assert_exceeds_limit(nullptr, "directives");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_and_their_names),
        cmocka_unit_test(lines_count_once_each),
        cmocka_unit_test(bans_and_their_plies),
        cmocka_unit_test(men_and_numbers),
        cmocka_unit_test(removals_in_one_turn),
        cmocka_unit_test(lists_in_conditions_count_once_for_each_point),
        cmocka_unit_test(captures_count_only_if_they_can_apply_together),
        cmocka_unit_test(captures_do_not_multiply_the_turns),
        cmocka_unit_test(grid_size),
        cmocka_unit_test(size_as_given_and_as_written),
        cmocka_unit_test(nesting_aliases_and_directives),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
