/* Loaded rules report what their definition says. */
#include "property/differential.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check_points_and_edges(differential_fixture *fixture)
{
    size_t endpoint_count = 0;
    assert_int_equal(morris_rules_point_count(fixture->rules), fixture->model.point_count);
    for (int from = 0; from < fixture->model.point_count; from++) {
        assert_string_equal(morris_rules_point_name(fixture->rules, from),
                            fixture->model.names[from]);
        assert_int_equal(morris_rules_find_point(fixture->rules, fixture->model.names[from]), from);
        morris_point neighbors[MODEL_MAX_POINTS];
        size_t count = morris_rules_neighbours(fixture->rules, from, neighbors, MODEL_MAX_POINTS);
        size_t expected = 0;
        for (int to = 0; to < fixture->model.point_count; to++)
            if (fixture->model.has_edge[from][to])
                assert_int_equal(neighbors[expected++], to);
        assert_int_equal(count, expected);
        endpoint_count += count;
    }
    assert_int_equal(morris_rules_edge_count(fixture->rules), endpoint_count / 2);
}

static void points_and_edges_are_as_defined(void **state)
{
    for_each_definition(state, 400, check_points_and_edges);
}

static void check_lines(differential_fixture *fixture)
{
    int match_counts[MODEL_MAX_LINES] = {};
    for (size_t index = 0; index < morris_rules_line_count(fixture->rules); index++) {
        model_line line = {};
        morris_point points[MODEL_MAX_POINTS];
        for (size_t i = morris_rules_line(fixture->rules, index, points, MODEL_MAX_POINTS); i > 0;
             i--)
            line.points.has[points[i - 1]] = true;
        for (int side = MODEL_WHITE; side <= MODEL_BLACK; side++)
            line.counts_for[side] = morris_rules_line_counts_for(fixture->rules, index, side);
        for (int i = 0; i < fixture->model.line_count; i++)
            match_counts[i] += memcmp(&line, &fixture->model.lines[i], sizeof line) == 0;
    }
    assert_int_equal(morris_rules_line_count(fixture->rules), fixture->model.line_count);
    for (int i = 0; i < fixture->model.line_count; i++)
        assert_int_equal(match_counts[i], 1);
}

static void lines_are_as_defined(void **state)
{
    for_each_definition(state, 400, check_lines);
}

static void check_losing_lines_and_gravity(differential_fixture *fixture)
{
    const model_rules *model = &fixture->model;
    morris_point points[MODEL_MAX_POINTS];
    assert_int_equal(morris_rules_count_losing_lines(fixture->rules), model->losing_line_count);
    for (int i = 0; i < model->losing_line_count; i++) {
        int match_count = 0;
        for (size_t index = 0; index < (size_t)model->losing_line_count; index++) {
            model_set set = {};
            size_t length =
                morris_rules_get_losing_line(fixture->rules, index, points, MODEL_MAX_POINTS);
            for (size_t k = 0; k < length; k++)
                set.has[points[k]] = true;
            match_count += memcmp(&set, &model->losing_lines[i].points, sizeof set) == 0;
        }
        assert_int_equal(match_count, 1);
    }

    /* The model can list a column twice, and the library then has it once. */
    size_t column_count = morris_rules_count_gravity_columns(fixture->rules);
    assert_in_range(column_count, 0, model->column_count);
    for (int i = 0; i < model->column_count; i++) {
        int match_count = 0;
        for (size_t index = 0; index < column_count; index++) {
            model_column column = {};
            column.length = (int)morris_rules_get_gravity_column(fixture->rules, index, points,
                                                                 MODEL_MAX_POINTS);
            for (int height = 0; height < column.length; height++)
                column.points[height] = (int8_t)points[height];
            match_count += memcmp(&column, &model->columns[i], sizeof column) == 0;
        }
        assert_int_equal(match_count, 1);
    }
}

static void losing_lines_and_gravity_are_as_defined(void **state)
{
    for_each_definition(state, 400, check_losing_lines_and_gravity);
}

static void check_round_trip(differential_fixture *fixture)
{
    size_t size = morris_rules_definition(fixture->rules, nullptr, 0) + 1;
    char *text = malloc(size);
    assert_non_null(text);
    assert_int_equal(morris_rules_definition(fixture->rules, text, size), size - 1);
    morris_rules *reloaded = load_rules(text, nullptr);
    assert_int_equal(morris_rules_fingerprint(reloaded), morris_rules_fingerprint(fixture->rules));
    morris_rules_free(reloaded);
    free(text);
}

static void the_written_definition_loads_as_equal_rules(void **state)
{
    for_each_definition(state, 800, check_round_trip);
}

static void check_overrides(differential_fixture *fixture)
{
    char overrides[64];
    bool changes_values = rng_get_bool_one_in(&fixture->rng, 2);
    fixture->model.quiet_limit += 7;
    fixture->model.hand[MODEL_WHITE] += changes_values;
    snprintf(overrides, sizeof overrides, "quiet_limit=%d, hand={white: %d}",
             fixture->model.quiet_limit, fixture->model.hand[MODEL_WHITE]);
    char *yaml = model_format_definition(&fixture->model);
    morris_rules *edited = load_rules(yaml, nullptr);
    morris_rules *overridden = load_rules(fixture->yaml, overrides);

    assert_int_equal(morris_rules_fingerprint(overridden), morris_rules_fingerprint(edited));
    assert_int_not_equal(morris_rules_fingerprint(overridden),
                         morris_rules_fingerprint(fixture->rules));
    assert_int_equal(morris_rules_value_fingerprint(overridden) !=
                         morris_rules_value_fingerprint(fixture->rules),
                     changes_values);
    morris_rules_free(overridden);
    morris_rules_free(edited);
    free(yaml);
}

static void an_override_equals_an_edit(void **state)
{
    for_each_definition(state, 400, check_overrides);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        property_test(points_and_edges_are_as_defined),
        property_test(lines_are_as_defined),
        property_test(losing_lines_and_gravity_are_as_defined),
        property_test(the_written_definition_loads_as_equal_rules),
        property_test(an_override_equals_an_edit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
