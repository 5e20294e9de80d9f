/* Tests of morris_svg_find_point() and morris_svg_locate_point() against the pictures drawn. */
#include "svg_helpers.h"

#include "support/random_definition.h"

#include <math.h>
#include <stdlib.h>

/* Finds where each point is drawn by highlighting it, and checks both functions there. */
static void assert_matches_picture(morris_game *game, unsigned variant)
{
    const morris_rules *rules = morris_game_rules(game);
    morris_svg_options options = {sizeof options, .flip = variant & 1,
                                  .hide_coordinates = variant & 2, .straight_edges = variant & 4};
    const long natural_width = get_attribute(draw_svg(game, options), "width");
    options.width = variant & 8 ? 1000 : 0;
    const double scale = options.width ? options.width / (double)natural_width : 1;
    for (morris_point point = 0; (size_t)point < morris_rules_point_count(rules); point++) {
        morris_svg_options drawing = options;
        drawing.highlights = &point;
        drawing.highlight_count = 1;
        drawing.caption = drawing.white_name = "Options that must not move the points";
        const char *ring = find_element(draw_svg(game, drawing), "fill-opacity");
        svg_location location = locate_point(game, &options, morris_rules_point_name(rules, point));
        assert_true(fabs(location.x - scale * (double)get_attribute(ring, "cx")) < 1e-6);
        assert_true(fabs(location.y - scale * (double)get_attribute(ring, "cy")) < 1e-6);
        /* The whole man is clickable. */
        for (int i = 0; i < 8; i++)
            assert_int_equal(morris_svg_find_point(rules, &options,
                                                   location.x + location.radius * cos(i),
                                                   location.y + location.radius * sin(i)),
                             point);
    }
    assert_int_equal(morris_svg_find_point(rules, &options, 0, 0), MORRIS_POINT_NONE);
    morris_game_free(game);
}

static void shipped_boards_match_their_pictures(void **)
{
    for (unsigned i = 0; i < 4 * morris_shipped_count(); i++)
        assert_matches_picture(make_game(morris_shipped_name(i / 4), nullptr, nullptr, nullptr),
                               i * 5 % 16);
}

static void random_boards_match_their_pictures(void **)
{
    static model_rules model;
    rng_state rng = {7};
    for (unsigned round = 0; round < 64; round++) {
        generate_extended_definition(&rng, &(random_shape){3, 12, 9},
                                     round % 2 ? RANDOM_ALL_EXTENSIONS : 0, &model);
        char *yaml = model_format_definition(&model);
        assert_matches_picture(make_game(yaml, nullptr, nullptr, nullptr), round);
        free(yaml);
    }
}

static void radius_is_that_of_a_man(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "d6");
    const char *man = find_element(draw_svg(game, (morris_svg_options){}), WHITE_MAN);
    assert_int_equal(locate_point(game, nullptr, "d6").radius, get_attribute(man, " r"));
    morris_game_free(game);
}

static void flip_swaps_opposite_points(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    const morris_svg_options flipped = {sizeof flipped, .flip = 1};
    svg_location a7 = locate_point(game, nullptr, "a7"), g1 = locate_point(game, &flipped, "g1");
    assert_true(a7.x == g1.x && a7.y == g1.y);
    assert_true(a7.x < 100 && a7.y < 100);
    morris_game_free(game);
}

static void space_between_vertices_selects_nothing(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    const morris_rules *rules = morris_game_rules(game);
    svg_location d7 = locate_point(game, nullptr, "d7"), d6 = locate_point(game, nullptr, "d6");
    const double x_values[] = {d7.x, NAN, INFINITY, -1e300};
    for (size_t i = 0; i < sizeof x_values / sizeof *x_values; i++)
        assert_int_equal(morris_svg_find_point(rules, nullptr, x_values[i], (d7.y + d6.y) / 2),
                         MORRIS_POINT_NONE);
    assert_int_equal(morris_svg_locate_point(rules, nullptr, 24, nullptr, nullptr, nullptr),
                     MORRIS_E_ARGUMENT);
    morris_game_free(game);
}

static void corner_of_a_cell_selects_it(void **)
{
    morris_game *game = make_game("tic-tac-toe", nullptr, nullptr, nullptr);
    svg_location a3 = locate_point(game, nullptr, "a3"), b2 = locate_point(game, nullptr, "b2");
    assert_int_equal(morris_svg_find_point(morris_game_rules(game), nullptr, (a3.x + b2.x) / 2 - 1,
                                           (a3.y + b2.y) / 2 - 1),
                     morris_rules_find_point(morris_game_rules(game), "a3"));
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(shipped_boards_match_their_pictures),
                                       cmocka_unit_test(random_boards_match_their_pictures),
                                       cmocka_unit_test(radius_is_that_of_a_man),
                                       cmocka_unit_test(flip_swaps_opposite_points),
                                       cmocka_unit_test(space_between_vertices_selects_nothing),
                                       cmocka_unit_test(corner_of_a_cell_selects_it)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
