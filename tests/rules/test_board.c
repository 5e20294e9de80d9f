/* The getters of the rules' board, options and labels. */
#include "support/testing.h"

#include <math.h>

static void assert_coordinates(const morris_rules *rules, const char *name, double x, double y)
{
    double actual_x = NAN, actual_y = NAN;
    assert_ok(morris_rules_point_coordinates(rules, morris_rules_find_point(rules, name), &actual_x,
                                             &actual_y));
    if (!(fabs(actual_x - x) < 1e-6 && fabs(actual_y - y) < 1e-6))
        fail_msg("%s is at %f %f, not %f %f", name, actual_x, actual_y, x, y);
}

static void points_are_numbered_as_listed(void **state)
{
    (void)state;
    morris_rules *rules = load_rules("morris", nullptr);
    assert_string_equal(morris_rules_point_name(rules, 0), "a7");
    assert_string_equal(morris_rules_point_name(rules, 12), "e4");
    assert_null(morris_rules_point_name(rules, 24));
    assert_null(morris_rules_point_name(rules, -1));
    assert_int_equal(morris_rules_find_point(rules, "G1"), 23);
    assert_int_equal(morris_rules_find_point(rules, "d4"), MORRIS_POINT_NONE);
    assert_int_equal(morris_rules_find_point(rules, ""), MORRIS_POINT_NONE);
    morris_rules_free(rules);
}

static void edges_come_once_each_and_in_order(void **state)
{
    (void)state;
    morris_rules *rules = load_rules(
        "{points: [a, b, c, d], edges: [[d, a, b], [b, a], [c, b, d]], hand: 1}", nullptr);
    const morris_point expected[][2] = {{0, 1}, {0, 3}, {1, 2}, {1, 3}};
    morris_point endpoints[2], neighbors[3] = {-1, -1, -1};
    assert_int_equal(morris_rules_edge_count(rules), 4);
    for (size_t i = 0; i < 4; i++) {
        assert_ok(morris_rules_edge(rules, i, &endpoints[0], &endpoints[1]));
        assert_memory_equal(endpoints, expected[i], sizeof endpoints);
    }
    assert_int_equal(morris_rules_edge(rules, 4, &endpoints[0], &endpoints[1]), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_rules_neighbours(rules, 1, nullptr, 9), 3);
    assert_int_equal(morris_rules_neighbours(rules, 1, neighbors, 2), 3);
    assert_memory_equal(neighbors, ((morris_point[]){0, 2, -1}), sizeof neighbors);
    morris_rules_free(rules);
}

static void a_line_counts_for_every_side_that_lists_it(void **state)
{
    (void)state;
    morris_rules *rules = load_rules("points: [a, b, c, d]\nhand: 2\nlines: [[d, c]]\n"
                                     "own_lines: {white: [[a, b], [c, a], [c, d]],"
                                     "            black: [[b, a], [b, c]]}",
                                     nullptr);
    const morris_point expected[][2] = {{0, 1}, {0, 2}, {1, 2}, {2, 3}};
    const bool counts[][2] = {{true, true}, {true, false}, {false, true}, {true, true}};
    assert_int_equal(morris_rules_line_count(rules), 4);
    for (size_t i = 0; i < 4; i++) {
        morris_point points[2];
        assert_int_equal(morris_rules_line(rules, i, points, 2), 2);
        assert_memory_equal(points, expected[i], sizeof points);
        for (morris_side side = 0; side < 2; side++)
            assert_int_equal(morris_rules_line_counts_for(rules, i, side), counts[i][side]);
    }
    assert_int_equal(morris_rules_line(rules, 4, nullptr, 0), 0);
    assert_false(morris_rules_line_counts_for(rules, 0, MORRIS_SIDE_NONE));
    morris_rules_free(rules);
}

static void gravity_columns_run_left_to_right_and_bottom_up(void **state)
{
    (void)state;
    morris_rules *rules = load_rules("connect-four", nullptr);
    morris_point points[3] = {-1, -1, -1};
    assert_int_equal(morris_rules_count_gravity_columns(rules), 7);
    assert_int_equal(morris_rules_get_gravity_column(rules, 2, points, 2), 6);
    assert_string_equal(morris_rules_point_name(rules, points[0]), "c1");
    assert_string_equal(morris_rules_point_name(rules, points[1]), "c2");
    assert_int_equal(points[2], -1);
    assert_int_equal(morris_rules_get_gravity_column(rules, 7, points, 3), 0);
    assert_int_equal(morris_rules_count_losing_lines(rules), 0);
    assert_int_equal(morris_rules_get_losing_line(rules, 0, points, 3), 0);
    morris_rules_free(rules);
}

static void coordinates_come_from_the_layout_or_else_the_names(void **state)
{
    (void)state;
    morris_rules *rules = load_rules("{points: [a1, d12], hand: 1}", nullptr);
    assert_coordinates(rules, "a1", 1, 1);
    assert_coordinates(rules, "d12", 4, 12);
    morris_rules_free(rules);
    rules = load_rules("{points: [a1, d12], hand: 1, layout: {D12: [-.5, +2.], a1: [6e-17, 15E1]}}",
                       nullptr);
    assert_coordinates(rules, "a1", 0, 150);
    assert_coordinates(rules, "d12", -0.5, 2);
    morris_rules_free(rules);
}

static void other_boards_go_on_a_circle_with_a_hub_in_the_middle(void **state)
{
    (void)state;
    morris_rules *rules = load_rules("{points: [p1, p2, p3], hand: 1}", nullptr);
    assert_coordinates(rules, "p1", 0, 1);
    assert_coordinates(rules, "p2", sqrt(3) / 2, -0.5);
    assert_coordinates(rules, "p3", -sqrt(3) / 2, -0.5);
    morris_rules_free(rules);
    rules = load_rules("{points: [n, hub, e, s, w], edges: [[n, hub, s], [e, hub, w]], hand: 1}",
                       nullptr);
    assert_coordinates(rules, "hub", 0, 0);
    assert_coordinates(rules, "e", 1, 0);
    assert_coordinates(rules, "w", -1, 0);
    morris_rules_free(rules);
}

static void options_have_their_documented_defaults(void **state)
{
    (void)state;
    static const char *const defaults[][2] = {
        {"on_line", "win"},      {"placed_lines", "count"}, {"move_early", "false"},
        {"fly_at", "0"},         {"protect", "unless_all"}, {"removals", "one"},
        {"lose_below", "3"},     {"no_return", "false"},    {"blocked", "lose"},
        {"full_board", "draw"},  {"repetition", "3"},       {"quiet_limit", "0"},
        {"quiet_limit_at", "0"}, {"overlines", "count"},    {"reuse_lines", "true"},
        {"first_mover", "next"}};
    morris_rules *rules = load_rules("{points: [a], hand: 1}", nullptr);
    char value[16];
    for (size_t i = 0; i < 16; i++) {
        assert_string_equal(morris_option_key(i), defaults[i][0]);
        morris_rules_option(rules, defaults[i][0], value, sizeof value);
        assert_string_equal(value, defaults[i][1]);
    }
    assert_int_equal(morris_option_count(), 16);
    assert_null(morris_option_key(16));
    assert_int_equal(morris_rules_option(rules, "PROTECT", value, 4), 10);
    assert_string_equal(value, "unl");
    assert_int_equal(morris_rules_option(rules, "colour", value, sizeof value), 0);
    morris_rules_free(rules);
}

static void a_retained_handle_outlives_the_first(void **state)
{
    (void)state;
    morris_rules *rules = load_rules("{name: duel, aliases: [one], points: [a], hand: 1}", nullptr);
    morris_rules *retained = morris_rules_retain(rules);
    morris_rules_free(rules);
    assert_string_equal(morris_rules_title(retained), "duel");
    assert_string_equal(morris_rules_description(retained), "");
    assert_string_equal(morris_rules_alias(retained, 0), "one");
    assert_int_equal(morris_rules_alias_count(retained), 1);
    assert_null(morris_rules_alias(retained, 1));
    morris_rules_free(retained);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_are_numbered_as_listed),
        cmocka_unit_test(edges_come_once_each_and_in_order),
        cmocka_unit_test(a_line_counts_for_every_side_that_lists_it),
        cmocka_unit_test(gravity_columns_run_left_to_right_and_bottom_up),
        cmocka_unit_test(coordinates_come_from_the_layout_or_else_the_names),
        cmocka_unit_test(other_boards_go_on_a_circle_with_a_hub_in_the_middle),
        cmocka_unit_test(options_have_their_documented_defaults),
        cmocka_unit_test(a_retained_handle_outlives_the_first),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
