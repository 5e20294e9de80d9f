/* Tests of morris_record_plot_evaluations(). The `viewBox` has 10 units to a pixel. */
#include "svg_helpers.h"

#include <string.h>

#define CURSOR "#2e9e4f"

static morris_record *parse_record(const char *pgn)
{
    morris_rules *rules = load_rules("morris", nullptr);
    morris_record *record = nullptr;
    assert_ok(morris_record_parse(rules, pgn, strlen(pgn), &record, nullptr));
    morris_rules_free(rules);
    return record;
}

/* Plots 400 by 110 pixels, so the axis is at y = 550 and a decided game at about 50 or 1050. */
static const char *plot_record(const morris_record *record, morris_node current_node)
{
    static char svg[4096];
    const morris_plot_options options = {sizeof options, 400, 110, current_node};
    assert_in_range(morris_record_plot_evaluations(record, &options, svg, sizeof svg), 1,
                    sizeof svg - 1);
    return svg;
}

static void curve_passes_through_the_evaluations(void **)
{
    morris_record *record =
        parse_record("1. d6 {[%eval 1]} f4 2. d2 {[%eval -3]} b4 {[%eval #1]} 3. a1");
    const char *svg = plot_record(record, MORRIS_NODE_NONE);
    /* 100 is half of the amplitude of 500, and -300 is three quarters. */
    assert_non_null(strstr(svg, "\"M0 1100L0 550L800 300L2400 925L3200 52L4000 52L4000 1100\""));
    assert_int_equal(get_attribute(svg, "width"), 400);
    assert_int_equal(get_attribute(svg, "height"), 110);
    assert_null(strstr(svg, "<circle"));
    assert_null(strstr(svg, CURSOR));
    morris_record_free(record);
}

static void errors_get_a_dot_with_a_tooltip(void **)
{
    morris_record *record = parse_record(
        "1. d6! {[%eval 0]} f4?? {[%eval 1]} 2. d2? b4?! {[%eval 3]} (2... a1?? {[%eval 9]})");
    const char *svg = plot_record(record, MORRIS_NODE_NONE);
    assert_int_equal(count_occurrences(svg, "<circle"), 2);
    const char *blunder = strstr(svg, "<title>1... f4?\?</title>");
    assert_non_null(blunder);
    assert_int_equal(get_attribute(blunder, "cx"), 2000);
    assert_int_equal(get_attribute(blunder, "cy"), 300);
    morris_record_free(record);
}

static void cursor_is_at_the_node_or_where_its_variation_starts(void **)
{
    morris_record *record = parse_record("1. d6 f4 (1... a1 2. a4) 2. d2 b4");
    morris_node children[2], leaf = MORRIS_NODE_NONE;
    assert_int_equal(
        morris_node_get_children(record, morris_record_get_node(record, 1), children, 2), 2);
    assert_int_equal(morris_node_get_children(record, children[1], &leaf, 1), 1);
    assert_non_null(
        strstr(plot_record(record, children[0]), "M2000 0L2000 1100\" stroke=\"" CURSOR));
    assert_non_null(strstr(plot_record(record, leaf), "M1000 0L1000 1100\" stroke=\"" CURSOR));
    const morris_plot_options unknown_node = {sizeof unknown_node, .current_node = 99};
    assert_int_equal(morris_record_plot_evaluations(record, &unknown_node, nullptr, 0), 0);
    morris_record_free(record);
}

static void record_without_turns_is_level(void **)
{
    morris_record *record = parse_record("[White \"A\"]\n\n*\n");
    assert_non_null(
        strstr(plot_record(record, MORRIS_NODE_ROOT), "M0 1100L0 550L4000 550L4000 1100"));
    morris_record_free(record);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curve_passes_through_the_evaluations),
        cmocka_unit_test(errors_get_a_dot_with_a_tooltip),
        cmocka_unit_test(cursor_is_at_the_node_or_where_its_variation_starts),
        cmocka_unit_test(record_without_turns_is_level)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
