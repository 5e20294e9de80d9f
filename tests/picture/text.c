/* Tests of morris_game_diagram() and morris_game_draw_diagram(). */
#include "support/random_definition.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

static const char *draw_diagram(const morris_game *game)
{
    static char text[1 << 17];
    assert_in_range(morris_game_diagram(game, text, sizeof text), 1, sizeof text - 1);
    return text;
}

static void assert_diagram_equals(const char *rules, const char *turns, const char *expected)
{
    morris_game *game = make_game(rules, nullptr, nullptr, turns);
    assert_string_equal(draw_diagram(game), expected);
    morris_game_free(game);
}

static void a_board_named_like_a_chess_board_has_axes(void **)
{
    assert_diagram_equals("six-mens-morris", "a5 d3",
                          " 5  W-------+-------+\n"
                          "    |       |       |\n"
                          " 4  |   +---+---+   |\n"
                          "    |   |       |   |\n"
                          " 3  +---+       B---+\n"
                          "    |   |       |   |\n"
                          " 2  |   +---+---+   |\n"
                          "    |       |       |\n"
                          " 1  +-------+-------+\n"
                          "\n"
                          "    a   b   c   d   e\n");
}

static void other_boards_show_their_names_beside_the_men(void **)
{
    assert_diagram_equals(
        "{points: [top, left, right], edges: [[left, right], [top, left]], hand: 1,"
        " layout: {top: [0, 1], left: [0, 0], right: [1, 0]}}",
        "left",
        "  +                 top\n"
        "  |                  |\n"
        "  |                  |\n"
        "  |                  |\n"
        "  W-------+         left---right\n");
}

static void occluded_edge_is_listed(void **)
{
    assert_diagram_equals("{points: [a1, b1, c1], edges: [[a1, b1, c1, a1]], hand: 1}", "c1",
                          " 1  +-------+-------W\n"
                          "\n"
                          "    a       b       c\n"
                          "\n"
                          "Also joined: a1-c1\n");
}

static void crossing_edges_fall_back_to_a_point_list(void **)
{
    morris_game *game = make_game("{points: [p, q, r, s, t, u, v], hand: 1, edges: [[p, r, t, v, "
                                  "q, s, u, p, s, v, r, u, q, t, p]]}",
                                  nullptr, nullptr, "q");
    assert_non_null(strstr(draw_diagram(game), "p .  joined to r s t u\nq W  joined to s t u v\n"));
    morris_game_free(game);
}

static unsigned count_characters(const char *text, char character)
{
    unsigned count = 0;
    for (; *text; text++)
        count += *text == character;
    return count;
}

static void assert_shows_every_man(morris_game *game, uint64_t seed)
{
    for (int turn = 0; turn < 20 && !morris_game_outcome(game); turn++)
        assert_ok(morris_game_play_turn(game, morris_game_random_turn(game, &seed)));
    const char *text = draw_diagram(game);
    assert_int_equal(count_characters(text, 'W'), morris_game_men(game, MORRIS_WHITE));
    assert_int_equal(count_characters(text, 'B'), morris_game_men(game, MORRIS_BLACK));
    for (const char *cursor = text; *cursor; cursor++)
        assert_true(*cursor == '\n' || (*cursor >= ' ' && *cursor <= '~'));
    assert_int_equal(text[strlen(text) - 1], '\n');
    morris_game_free(game);
}

static void shipped_boards_fit_a_terminal(void **)
{
    for (size_t i = 0; i < morris_shipped_count(); i++) {
        morris_game *game = make_game(morris_shipped_name(i), nullptr, nullptr, nullptr);
        const char *text = draw_diagram(game);
        assert_in_range(count_characters(text, '\n'), 3, 20);
        assert_null(strstr(text, "joined to"));
        for (; *text; text += strcspn(text, "\n") + 1)
            assert_in_range(strcspn(text, "\n"), 0, 79);
        assert_shows_every_man(game, i);
    }
}

static void any_board_shows_every_man(void **)
{
    static model_rules model;
    rng_state rng = {11};
    for (uint64_t round = 0; round < 200; round++) {
        generate_extended_definition(&rng, &(random_shape){3, round % 4 ? 12 : 64, 9},
                                     round % 2 ? RANDOM_ALL_EXTENSIONS : 0, &model);
        char *yaml = model_format_definition(&model);
        assert_shows_every_man(make_game(yaml, nullptr, nullptr, nullptr), round);
        free(yaml);
    }
    assert_shows_every_man(make_game("{points: [a], hand: 1}", nullptr, nullptr, nullptr), 0);
    assert_shows_every_man(make_game("{points: [a, b, c], edges: [[a, b, c]], hand: 1, layout: "
                                     "{a: [0, 0], b: [0.001, 0], c: [9000, 9000]}}",
                                     nullptr, nullptr, nullptr),
                           0);
}

static void short_buffer_truncates_like_snprintf(void **)
{
    morris_game *game = make_game("achi", nullptr, nullptr, nullptr);
    char start[7];
    assert_int_equal(morris_game_diagram(game, start, sizeof start), strlen(draw_diagram(game)));
    assert_string_equal(start, " 3  +-");
    assert_int_equal(morris_game_diagram(nullptr, start, sizeof start), 0);
    assert_string_equal(start, "");
    morris_game_free(game);
}

static const char *draw_with_options(const morris_game *game, morris_diagram_options options)
{
    static char text[1 << 16];
    options.struct_size = sizeof options;
    assert_in_range(morris_game_draw_diagram(game, &options, text, sizeof text), 1,
                    sizeof text - 1);
    return text;
}

static void options_mark_the_last_turn_and_lines(void **)
{
    morris_game *game = make_game("six-mens-morris", nullptr, "WW....BBBW...BBW w 0 0", "e3-e5xa3");
    assert_string_equal(
        draw_with_options(game, (morris_diagram_options){.show_last_turn = 1, .show_lines = 1}),
        " 5 *W*-----*W*-----[W]\n"
        "    |       |       |\n"
        " 4  |   +---+---+   |\n"
        "    |   |       |   |\n"
        " 3 (x)--B       B--(+)\n"
        "    |   |       |   |\n"
        " 2  |   +---+---+   |\n"
        "    |       |       |\n"
        " 1  B-------B-------W\n"
        "\n"
        "    a   b   c   d   e\n");
    assert_string_equal(draw_with_options(game, (morris_diagram_options){}), draw_diagram(game));
    assert_int_equal(morris_game_draw_diagram(game, &(morris_diagram_options){}, nullptr, 0), 0);
    morris_game_free(game);
}

static void flip_rotates_the_board_and_its_labels(void **)
{
    morris_game *game = make_game("tic-tac-toe", nullptr, nullptr, "a3 b3");
    assert_string_equal(draw_with_options(game, (morris_diagram_options){.flip = 1}),
                        " 1  .   .   .\n\n"
                        " 2  .   .   .\n\n"
                        " 3  .   B   W\n\n"
                        "    c   b   a\n");
    morris_game_free(game);
}

static void gravity_board_is_an_upright_rack(void **)
{
    morris_game *game = make_game("{grid: {columns: 3, rows: 2, gravity: true}, hand: 3}", nullptr,
                                  nullptr, "a1 a2 b1");
    assert_string_equal(
        draw_with_options(game, (morris_diagram_options){.show_last_turn = 1, .flip = 1}),
        " 2 | . | . | B |\n"
        " 1 | . |[W]| W |\n"
        "   +---+---+---+\n"
        "     c   b   a\n");
    morris_game_free(game);
}

static void marked_point_is_an_x(void **)
{
    morris_game *game = make_game("cheng-san-qi", nullptr, nullptr, "a7 b6 d7 d6 g7xb6");
    assert_non_null(strstr(draw_diagram(game), " 6  |   X-------B-------+   |\n"));
    morris_game_free(game);
}

static void color_adds_only_escape_sequences(void **)
{
    for (uint64_t i = 0; i < morris_shipped_count(); i++) {
        morris_game *game = make_game(morris_shipped_name(i), nullptr, nullptr, nullptr);
        uint64_t seed = i;
        for (int turn = 0; turn < 30 && !morris_game_outcome(game); turn++)
            assert_ok(morris_game_play_turn(game, morris_game_random_turn(game, &seed)));
        morris_diagram_options options = {.show_last_turn = 1, .show_lines = 1};
        char *plain = strdup(draw_with_options(game, options));
        options.use_color = 1;
        const char *colored = draw_with_options(game, options);
        assert_non_null(strstr(colored, "\x1b[1;33mW\x1b[0m"));
        size_t length = 0;
        for (; *colored; colored++) {
            if (*colored == '\x1b')
                colored += strcspn(colored, "m");
            else
                assert_int_equal(*colored, plain[length++]);
        }
        assert_int_equal(length, strlen(plain));
        free(plain);
        morris_game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_named_like_a_chess_board_has_axes),
        cmocka_unit_test(other_boards_show_their_names_beside_the_men),
        cmocka_unit_test(occluded_edge_is_listed),
        cmocka_unit_test(crossing_edges_fall_back_to_a_point_list),
        cmocka_unit_test(shipped_boards_fit_a_terminal),
        cmocka_unit_test(any_board_shows_every_man),
        cmocka_unit_test(options_mark_the_last_turn_and_lines),
        cmocka_unit_test(flip_rotates_the_board_and_its_labels),
        cmocka_unit_test(gravity_board_is_an_upright_rack),
        cmocka_unit_test(marked_point_is_an_x),
        cmocka_unit_test(color_adds_only_escape_sequences),
        cmocka_unit_test(short_buffer_truncates_like_snprintf),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
