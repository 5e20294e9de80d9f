/* Tests of morris_game_svg(). They identify the parts of a picture by their colors. */
#include "svg_helpers.h"

#include "support/random_definition.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void man_is_aligned_with_the_axis_labels(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "f2");
    const char *svg = draw_svg(game, (morris_svg_options){.hide_hands = 1});
    const char *man = find_element(svg, WHITE_MAN);
    assert_int_equal(get_attribute(man, "cx"), get_attribute(find_element(svg, ">f<"), " x"));
    long below = get_attribute(find_element(svg, ">2<"), " y") - get_attribute(man, "cy");
    assert_in_range(below, 0, 8);
    assert_true(get_attribute(find_element(svg, ">1<"), " y") > get_attribute(man, "cy") + 8);
    morris_game_free(game);
}

static void each_part_can_be_hidden(void **)
{
    constexpr uint32_t COORDINATES = 1;
    constexpr uint32_t HANDS = 2;
    constexpr uint32_t MARKERS = 4;
    constexpr uint32_t LINES = 8;
    static const struct {
        uint32_t bit;
        const char *substring;
    } parts[] = {{COORDINATES, ">g<"},
                 {HANDS, ">White<"},
                 {MARKERS, LAST_TURN},
                 {MARKERS, REMOVAL},
                 {LINES, LINE}};
    morris_game *game = make_game("morris", nullptr, nullptr, "a7 b6 d7 d6 g7xb6");
    for (uint32_t hide = 0; hide < 16; hide++) {
        const char *svg =
            draw_svg(game, (morris_svg_options){.hide_coordinates = hide & COORDINATES,
                                                .hide_hands = hide & HANDS,
                                                .hide_last_turn = hide & MARKERS,
                                                .hide_lines = hide & LINES});
        for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
            assert_int_equal(!strstr(svg, parts[i].substring), (hide & parts[i].bit) != 0);
    }
    morris_game_free(game);
}

static void hands_show_their_men_and_number(void **)
{
    morris_game *game = make_game("morris", "hand={white: 4, black: 30}", nullptr, nullptr);
    const char *svg = draw_svg(game, (morris_svg_options){.hide_coordinates = 1});
    assert_int_equal(count_occurrences(svg, WHITE_MAN), 4);
    assert_int_equal(count_occurrences(svg, ">4<") + count_occurrences(svg, ">30<"), 2);
    morris_game_free(game);
}

static void highlights_are_ringed_and_checked(void **)
{
    morris_game *game = make_game("achi", nullptr, nullptr, "b2");
    morris_point points[] = {0, 4, 8, 9};
    morris_svg_options options = {
        .struct_size = sizeof options, .highlights = points, .highlight_count = 3};
    assert_int_equal(count_occurrences(draw_svg(game, options), HIGHLIGHT), 3);

    char text[8] = "stale";
    options.highlight_count = 4;
    assert_int_equal(morris_game_svg(game, &options, text, sizeof text), 0);
    assert_string_equal(text, "");
    options.highlights = nullptr;
    assert_int_equal(morris_game_svg(game, &options, nullptr, 0), 0);
    assert_int_equal(morris_game_svg(game, &(morris_svg_options){}, nullptr, 0), 0);
    assert_int_equal(morris_game_svg(nullptr, nullptr, nullptr, 0), 0);
    morris_game_free(game);
}

static void the_width_scales_the_height_too(void **)
{
    morris_game *game = make_game("dara", nullptr, nullptr, nullptr);
    const char *svg = draw_svg(game, (morris_svg_options){});
    long width = get_attribute(svg, "width");
    long height = get_attribute(svg, "height");
    svg = draw_svg(game, (morris_svg_options){.width = (uint32_t)(3 * width)});
    assert_int_equal(get_attribute(svg, "width"), 3 * width);
    assert_int_equal(get_attribute(svg, "height"), 3 * height);
    morris_game_free(game);
}

static void user_text_is_escaped(void **)
{
    morris_game *game =
        make_game("{title: '</title><script>&', points: [a1], hand: 1}", nullptr, nullptr, nullptr);
    const char *svg = draw_svg(
        game, (morris_svg_options){.caption = "<b>\x01M\xc3\xbchle \xff\xef\xbf\xbf ]]> %s"});
    assert_non_null(strstr(svg, "<title>&lt;/title&gt;&lt;script&gt;&amp;</title>"));
    assert_non_null(
        strstr(svg, ">&lt;b&gt; M\xc3\xbchle \xef\xbf\xbd\xef\xbf\xbd ]]&gt; %s</text>"));
    morris_game_free(game);
}

static void any_board_has_every_man_inside_the_picture(void **)
{
    static model_rules model;
    rng_state rng = {5};
    for (uint64_t round = 0; round < 150; round++) {
        generate_extended_definition(&rng, &(random_shape){3, round % 4 ? 12 : 64, 9},
                                     round % 2 ? RANDOM_ALL_EXTENSIONS : 0, &model);
        char *yaml = model_format_definition(&model);
        morris_game *game = make_game(yaml, nullptr, nullptr, nullptr);
        uint64_t seed = round;
        for (int step = 0; step < 25 && !morris_game_outcome(game); step++)
            assert_ok(morris_game_play_step(game, morris_game_random_step(game, &seed)));

        const char *svg = draw_svg(game, (morris_svg_options){.hide_hands = 1,
                                                              .white_color = "#fffdf7",
                                                              .black_color = "#24211f"});
        assert_int_equal(count_occurrences(svg, WHITE_MAN), morris_game_men(game, MORRIS_WHITE));
        assert_int_equal(count_occurrences(svg, BLACK_MAN), morris_game_men(game, MORRIS_BLACK));
        assert_int_equal(count_occurrences(svg, "<"), count_occurrences(svg, ">"));
        for (const char *circle = svg; (circle = strstr(circle + 1, "<circle"));) {
            long radius = get_attribute(circle, " r");
            assert_in_range(get_attribute(circle, "cx"), radius,
                            get_attribute(svg, "width") - radius);
            assert_in_range(get_attribute(circle, "cy"), radius,
                            get_attribute(svg, "height") - radius);
        }
        morris_game_free(game);
        free(yaml);
    }
}

static void names_label_the_hands(void **)
{
    morris_game *game = make_game("mu-torere", nullptr, nullptr, nullptr);
    const char *svg = draw_svg(game, (morris_svg_options){.white_name = "<Ana>&\xc2\x9b"});
    assert_non_null(strstr(svg, ">&lt;Ana&gt;&amp; </text>"));
    assert_null(strstr(svg, ">White<"));
    assert_non_null(strstr(svg, ">Black<"));
    /* Four men on the board, and a sample of the color beside the name. */
    assert_int_equal(count_occurrences(svg, WHITE_MAN), 5);
    morris_game_free(game);
}

static void each_color_replaces_its_default(void **)
{
    static const struct {
        size_t offset;
        const char *default_color;
    } fields[] = {{offsetof(morris_svg_options, white_color), "#fffdf7"},
                  {offsetof(morris_svg_options, black_color), "#24211f"},
                  {offsetof(morris_svg_options, board_color), "#ecd3a1"},
                  {offsetof(morris_svg_options, frame_color), "#5d4027"},
                  {offsetof(morris_svg_options, highlight_color), "#2e9e4f"},
                  {offsetof(morris_svg_options, last_turn_color), LAST_TURN},
                  {offsetof(morris_svg_options, line_color), LINE}};
    static const char *const malformed[] = {"",      "red",     "#12",
                                            "#1234", "#12345g", "#123\"/><a b=\""};
    morris_game *game = make_game("morris", nullptr, nullptr, "a7 b6 d7 d6 g7xb6");
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        morris_svg_options options = {sizeof options, .highlights = &(morris_point){9},
                                      .highlight_count = 1};
        const char **color = (const char **)((char *)&options + fields[i].offset);
        unsigned count = count_occurrences(draw_svg(game, options), fields[i].default_color);
        assert_true(count > 0);
        *color = i % 2 ? "#1aF" : "#11AAff";
        assert_int_equal(count_occurrences(draw_svg(game, options), "#11aaff"), count);
        for (size_t j = 0; j < sizeof malformed / sizeof *malformed; j++) {
            *color = malformed[j];
            assert_int_equal(morris_game_svg(game, &options, nullptr, 0), 0);
        }
    }
    morris_game_free(game);
}

static void labels_contrast_with_their_background(void **)
{
    morris_game *game = make_game("achi", nullptr, nullptr, nullptr);
    const char *label =
        find_element(draw_svg(game, (morris_svg_options){.frame_color = "#fff"}), ">a<");
    assert_in_range(strtol(strchr(label, '#') + 1, nullptr, 16) >> 16, 0, 0x60);
    label = find_element(draw_svg(game, (morris_svg_options){.frame_color = "#000"}), ">a<");
    assert_in_range(strtol(strchr(label, '#') + 1, nullptr, 16) >> 16, 0xc0, 0xff);
    morris_game_free(game);
}

static void arrows_show_moves_placings_and_removals(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    morris_turn turns[] = {parse_turn(game, "a1-g7"), parse_turn(game, "d6"),
                           parse_turn(game, "a4-b4xd1xd2"), morris_step_pass()};
    const char *colors[] = {"#010101", "#020202", nullptr, "#040404"};
    morris_svg_options options = {sizeof options, .arrows = turns, .arrow_count = 4,
                                  .arrow_colors = colors};
    const char *svg = draw_svg(game, options);
    char tip[32];
    svg_location g7 = locate_point(game, &options, "g7"), d6 = locate_point(game, &options, "d6");
    snprintf(tip, sizeof tip, "L%.0f %.0fL", g7.x, g7.y);
    const char *arrow = find_element(svg, "#010101");
    assert_non_null(strstr(arrow, tip));
    assert_true(strstr(arrow, tip) < strchr(arrow, '>'));
    assert_int_equal(get_attribute(find_element(svg, "#020202"), "cx"), d6.x);
    assert_int_equal(get_attribute(find_element(svg, "#020202"), "cy"), d6.y);
    assert_int_equal(count_occurrences(svg, "#8e3fc0"), 3);
    assert_null(strstr(svg, "#040404"));

    colors[3] = "green";
    assert_int_equal(morris_game_svg(game, &options, nullptr, 0), 0);
    options.arrow_colors = nullptr;
    const morris_turn invalid_turns[] = {MORRIS_TURN_NONE, morris_step_place(24), UINT64_MAX};
    for (size_t i = 0; i < sizeof invalid_turns / sizeof *invalid_turns; i++) {
        turns[3] = invalid_turns[i];
        assert_int_equal(morris_game_svg(game, &options, nullptr, 0), 0);
    }
    options.arrows = nullptr;
    assert_int_equal(morris_game_svg(game, &options, nullptr, 0), 0);
    morris_game_free(game);
}

/* The number of arcs in the picture of `rules` after `turns`. */
static unsigned count_arcs(const char *rules, const char *turns, uint32_t straight_edges)
{
    morris_game *game = make_game(rules, nullptr, nullptr, turns);
    const char *svg = draw_svg(game, (morris_svg_options){.straight_edges = straight_edges});
    unsigned count = 0;
    for (const char *cursor = svg; (cursor = strchr(cursor + 1, 'A'));)
        count += cursor[1] >= '0' && cursor[1] <= '9';
    morris_game_free(game);
    return count;
}

static void only_a_closed_ring_is_round(void **)
{
    assert_int_equal(count_arcs("rota", nullptr, 0), 8);
    assert_int_equal(count_arcs("rota", nullptr, 1), 0);
    assert_int_equal(count_arcs("shisima", "a1-a2", 0),
                     8 + 1); /* The last move follows the ring. */
    assert_int_equal(count_arcs("achi", nullptr, 0), 0);
    assert_int_equal(count_arcs("morris", nullptr, 0), 0);
    assert_int_equal(
        count_arcs("{points: [p, q, r, s, t, u], edges: [[p, q, r, s, t, u, p]], hand: 1}", nullptr,
                   0),
        6);
    assert_int_equal(
        count_arcs("{points: [p, q, r, s, t, u], edges: [[p, q, r, s, t, u]], hand: 1}", nullptr,
                   0),
        0);
}

static void cells_have_the_shape_of_the_board(void **)
{
    /* Every picture has two rectangles: the frame and the surface. */
    static const struct {
        const char *game, *substring;
        unsigned expected_count;
    } cases[] = {
        {"connect-four", "<circle", 42},
        {"yavalath", "Z\"", 61},
        {"qubic", "<rect", 2 + 64},
        {"misere-tic-tac-toe", "<rect", 2 + 9},
        {"{points: [p, q, r], layout: {p: [0, 0], q: [0, 2], r: [1.7, 1]}, hand: 1}", "Z\"", 3}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        morris_game *game = make_game(cases[i].game, nullptr, nullptr, nullptr);
        const char *svg = draw_svg(game, (morris_svg_options){.hide_hands = 1});
        assert_int_equal(count_occurrences(svg, cases[i].substring), cases[i].expected_count);
        morris_game_free(game);
    }
}

static void losing_line_is_red_unless_a_line_wins(void **)
{
    morris_game *game = make_game("yavalath", nullptr, nullptr, "e1 a1 e2 i9 e3");
    assert_int_equal(count_occurrences(draw_svg(game, (morris_svg_options){}), REMOVAL), 1 + 3);
    morris_game_free(game);
    game = make_game("yavalath", nullptr, nullptr, "e1 a1 e2 i9 e4 a5 e3");
    const char *svg = draw_svg(game, (morris_svg_options){});
    assert_int_equal(count_occurrences(svg, LINE), 1 + 4);
    assert_null(strstr(svg, REMOVAL));
    morris_game_free(game);
}

static void marked_point_gets_a_disc(void **)
{
    morris_game *game = make_game("cheng-san-qi", nullptr, nullptr, "a7 b6 d7 d6 g7xb6 a1");
    svg_location b6 = locate_point(game, nullptr, "b6");
    char center[32];
    snprintf(center, sizeof center, "cx=\"%.0f\" cy=\"%.0f\"", b6.x, b6.y);
    /* An empty vertex is one circle. */
    assert_int_equal(count_occurrences(draw_svg(game, (morris_svg_options){}), center), 2);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(man_is_aligned_with_the_axis_labels),
        cmocka_unit_test(each_part_can_be_hidden),
        cmocka_unit_test(hands_show_their_men_and_number),
        cmocka_unit_test(highlights_are_ringed_and_checked),
        cmocka_unit_test(the_width_scales_the_height_too),
        cmocka_unit_test(names_label_the_hands),
        cmocka_unit_test(each_color_replaces_its_default),
        cmocka_unit_test(labels_contrast_with_their_background),
        cmocka_unit_test(arrows_show_moves_placings_and_removals),
        cmocka_unit_test(only_a_closed_ring_is_round),
        cmocka_unit_test(cells_have_the_shape_of_the_board),
        cmocka_unit_test(losing_line_is_red_unless_a_line_wins),
        cmocka_unit_test(marked_point_gets_a_disc),
        cmocka_unit_test(user_text_is_escaped),
        cmocka_unit_test(any_board_has_every_man_inside_the_picture),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
