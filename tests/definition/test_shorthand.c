/* `grid`, `extends` and lists in conditions give the same rules as their long forms. */
#include "support/testing.h"

#include <stdio.h>

static void assert_same_definition(const char *short_form, const char *long_form)
{
    static char texts[2][8192];
    morris_rules *rules[] = {load_rules(short_form, nullptr), load_rules(long_form, nullptr)};
    for (size_t i = 0; i < 2; i++)
        assert_true(morris_rules_definition(rules[i], texts[i], sizeof texts[i]) < sizeof texts[i]);
    assert_string_equal(texts[0], texts[1]);
    assert_int_equal(morris_rules_fingerprint(rules[0]), morris_rules_fingerprint(rules[1]));
    morris_rules_free(rules[0]);
    morris_rules_free(rules[1]);
}

#define POINTS_3_BY_2 "points: [a2, b2, c2, a1, b1, c1]\nhand: 3\n"

static void grid_generates_points_edges_lines_and_gravity(void **state)
{
    (void)state;
    assert_same_definition("grid: {columns: 3, rows: 2}\nhand: 3", POINTS_3_BY_2);
    assert_same_definition("grid: {columns: 3, rows: 2, line_length: 4}\nhand: 3", POINTS_3_BY_2);
    assert_same_definition("grid: {columns: 3, rows: 2, line_length: 3, gravity: true}\nhand: 3",
                           POINTS_3_BY_2 "lines: [[a2, b2, c2], [a1, b1, c1]]\n"
                                         "gravity: [[a1, a2], [b1, b2], [c1, c2]]");
    assert_same_definition("grid: {columns: 3, rows: 2, edges: orthogonal}\nhand: 3",
                           POINTS_3_BY_2 "edges: [[a2, b2, c2, c1, b1, a1, a2], [b1, b2]]");
    assert_same_definition(
        "grid: {columns: 2, rows: 2, line_length: 2, edges: all}\nhand: 3",
        "points: [a2, b2, a1, b1]\nhand: 3\n"
        "edges: &pairs [[a2, b2], [a1, b1], [a1, a2], [b1, b2], [a1, b2], [a2, b1]]\n"
        "lines: *pairs");
    assert_same_definition("grid: {columns: 1, rows: 11}\nhand: 3",
                           "points: [a11, a10, a9, a8, a7, a6, a5, a4, a3, a2, a1]\nhand: 3");
}

/* The anchor shows that the grid does not modify a list that another key shares. */
static void grid_keeps_the_edges_and_lines_of_the_definition(void **state)
{
    (void)state;
    assert_same_definition("grid: {columns: 3, rows: 2, line_length: 3, lines: orthogonal}\n"
                           "hand: 3\nlines: &extra [[a1, c2]]\nedges: *extra",
                           POINTS_3_BY_2 "lines: [[a2, b2, c2], [a1, b1, c1], [a1, c2]]\n"
                                         "edges: [[a1, c2]]");
}

static void extends_inherits_every_key_but_the_labels(void **state)
{
    (void)state;
    for (size_t i = 0; i < morris_shipped_count(); i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "extends: %s", morris_shipped_name(i));
        morris_rules *base = load_rules(morris_shipped_name(i), nullptr);
        morris_rules *rules = load_rules(text, nullptr);
        assert_int_equal(morris_rules_fingerprint(rules), morris_rules_fingerprint(base));
        assert_string_equal(morris_rules_title(rules), "");
        assert_string_equal(morris_rules_description(rules), "");
        assert_int_equal(morris_rules_alias_count(rules), 0);
        morris_rules_free(base);
        morris_rules_free(rules);
    }
}

static void own_key_replaces_the_whole_inherited_value(void **state)
{
    (void)state;
    assert_same_definition("extends: Tic-Tac-Toe\nlines: [[a1, b1]]\nhand: {white: 2}",
                           "grid: {columns: 3, rows: 3}\nlines: [[a1, b1]]\nhand: {white: 2}");
    assert_same_definition("extends: connect-four\ngravity: []",
                           "grid: {columns: 7, rows: 6, line_length: 4}\nhand: 21");
    assert_same_definition("extends: umul-gonu\nbans:\nstart: {white: [a3, c3], black: [a1, c1]}",
                           "extends: pong-hau-ki");
}

static void own_grid_replaces_the_inherited_board(void **state)
{
    (void)state;
    assert_same_definition("extends: connect-four\ngrid: {columns: 5, rows: 4, line_length: 3}",
                           "grid: {columns: 5, rows: 4, line_length: 3}\nhand: 21");
    assert_same_definition("extends: morris\ngrid: {columns: 4, rows: 4, edges: all}",
                           "grid: {columns: 4, rows: 4, edges: all}\n"
                           "hand: 9\non_line: remove\nfly_at: 3");
}

static void lists_in_conditions_expand_to_every_pair(void **state)
{
    (void)state;
    assert_same_definition(POINTS_3_BY_2 "bans: [{from: [a1, b1], to: [a2, b1, a2]}]\n"
                                         "captures: [{to: [c1, c2], remove: [b1]}]",
                           POINTS_3_BY_2
                           "bans: [{from: a1, to: a2}, {from: a1, to: b1},\n"
                           "       {from: b1, to: a2}, {from: b1, to: b1}]\n"
                           "captures: [{to: c1, remove: [b1]}, {to: c2, remove: [b1]}]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grid_generates_points_edges_lines_and_gravity),
        cmocka_unit_test(grid_keeps_the_edges_and_lines_of_the_definition),
        cmocka_unit_test(extends_inherits_every_key_but_the_labels),
        cmocka_unit_test(own_key_replaces_the_whole_inherited_value),
        cmocka_unit_test(own_grid_replaces_the_inherited_board),
        cmocka_unit_test(lists_in_conditions_expand_to_every_pair),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
