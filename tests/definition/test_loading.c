/* Finding shipped games and files. */
#include "source_directory.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

#define GAMES_DIR TESTS_DIR "/../lib/definition/games"

typedef morris_status loader(const char *, const char *, morris_rules **, morris_error **);

static void assert_loads_game(loader *load, const char *input, const char *name)
{
    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    if (load(input, nullptr, &rules, &error))
        fail_msg("%s", morris_error_message(error));
    assert_null(error);
    assert_string_equal(morris_rules_name(rules), name);
    morris_rules_free(rules);
}

static void assert_load_fails(loader *load, const char *input, morris_status status,
                              const char *phrase)
{
    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    assert_int_equal(load(input, nullptr, &rules, &error), status);
    assert_null(rules);
    if (!strstr(morris_error_message(error), phrase))
        fail_msg("expected \"%s\" in \"%s\"", phrase, morris_error_message(error));
    morris_error_free(error);
}

static void shipped_games_have_their_boards_and_hands(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        size_t points, edges, lines, hand;
    } games[] = {
        {"achi", 9, 16, 8, 4},
        {"cham-gonu", 24, 40, 20, 12},
        {"cheng-san-qi", 24, 32, 16, 9},
        {"connect-four", 42, 0, 69, 21},
        {"da-san-qi", 24, 40, 20, 12},
        {"dara", 30, 49, 38, 12},
        {"dooz", 24, 40, 20, 12},
        {"el-filja", 24, 32, 16, 12},
        {"five-mens-morris", 16, 20, 8, 5},
        {"lasker-morris", 24, 32, 16, 10},
        {"misere-tic-tac-toe", 9, 0, 0, 5},
        {"morabaraba", 24, 40, 20, 12},
        {"mu-torere", 9, 16, 0, 0},
        {"mul-mulan", 24, 40, 20, 9},
        {"nerenchi", 24, 40, 20, 12},
        {"nine-holes", 9, 0, 6, 3},
        {"nine-mens-morris", 24, 32, 16, 9},
        {"one-time-mill", 24, 32, 16, 9},
        {"picaria", 9, 20, 8, 3},
        {"pong-hau-ki", 5, 7, 0, 0},
        {"qubic", 64, 0, 76, 32},
        {"rota", 9, 16, 4, 3},
        {"shax", 24, 32, 16, 12},
        {"shisima", 9, 16, 4, 0},
        {"six-mens-morris", 16, 20, 8, 6},
        {"tant-fant", 9, 16, 8, 0},
        {"tapatan", 9, 16, 8, 3},
        {"teeko", 25, 72, 44, 4},
        {"tic-tac-toe", 9, 0, 8, 5},
        {"tsoro-yematatu", 7, 15, 5, 3},
        {"twelve-mens-morris", 24, 40, 20, 12},
        {"umul-gonu", 5, 7, 0, 0},
        {"yavalath", 61, 0, 102, 31},
        {"zhi-qi", 24, 40, 20, 12},
    };
    assert_int_equal(morris_shipped_count(), sizeof games / sizeof *games);
    assert_null(morris_shipped_name(morris_shipped_count()));
    for (size_t i = 0; i < morris_shipped_count(); i++) {
        assert_string_equal(morris_shipped_name(i), games[i].name);
        morris_rules *rules = load_rules(games[i].name, nullptr);
        assert_int_equal(morris_rules_point_count(rules), games[i].points);
        assert_int_equal(morris_rules_edge_count(rules), games[i].edges);
        assert_int_equal(morris_rules_line_count(rules), games[i].lines);
        assert_int_equal(morris_rules_hand(rules, MORRIS_BLACK), games[i].hand);
        morris_rules_free(rules);
    }
}

static void each_is_found_by_title_alias_and_file(void **state)
{
    (void)state;
    for (size_t i = 0; i < morris_shipped_count(); i++) {
        const char *name = morris_shipped_name(i);
        morris_rules *rules = load_rules(name, nullptr);
        assert_loads_game(morris_rules_load, morris_rules_title(rules), name);
        for (size_t alias = 0; morris_rules_alias(rules, alias); alias++)
            assert_loads_game(morris_rules_load, morris_rules_alias(rules, alias), name);
        morris_rules_free(rules);

        char path[1024];
        (void)snprintf(path, sizeof path, GAMES_DIR "/%s.yaml", name);
        assert_loads_game(morris_rules_open, path, name);
    }
}

static void names_are_read_as_people_type_them(void **state)
{
    (void)state;
    assert_loads_game(morris_rules_load, "MORRIS", "nine-mens-morris");
    assert_loads_game(morris_rules_load, "nine_mens_morris", "nine-mens-morris");
    assert_loads_game(morris_rules_open, " Nine Men\xe2\x80\x99s Morris\n", "nine-mens-morris");
    assert_loads_game(morris_rules_load, "Three Men's Morris", "tapatan");
    assert_loads_game(morris_rules_load, "12 Men's Morris", "twelve-mens-morris");
    assert_loads_game(morris_rules_load, "TicTacToe", "tic-tac-toe");
    assert_loads_game(morris_rules_load, "Mills", "nine-mens-morris");
    assert_loads_game(morris_rules_load, "Merels", "nine-mens-morris");
    assert_loads_game(morris_rules_load, "Morelles", "nine-mens-morris");
    assert_loads_game(morris_rules_load, "Care", "achi");
    assert_loads_game(morris_rules_load, "russian_mill", "one-time-mill");
    assert_loads_game(morris_rules_load, "Mis\xc3\xa8re tic-tac-toe", "misere-tic-tac-toe");
}

static void an_unknown_name_gets_a_suggestion_or_the_list(void **state)
{
    (void)state;
    assert_load_fails(morris_rules_load, "ahci", MORRIS_E_NOT_FOUND, "did you mean \"achi\"?");
    assert_load_fails(morris_rules_load, "moris", MORRIS_E_NOT_FOUND, "mean \"nine-mens-morris\"?");
    assert_load_fails(morris_rules_open, "lasker", MORRIS_E_NOT_FOUND, "mean \"lasker-morris\"?");
    assert_load_fails(morris_rules_open, "nine-man-morris", MORRIS_E_NOT_FOUND,
                      "\"nine-mens-morris\"?");
    assert_load_fails(morris_rules_open, "backgammon", MORRIS_E_NOT_FOUND, "are achi, cham-gonu, ");
    assert_load_fails(morris_rules_load, "", MORRIS_E_NOT_FOUND, "zhi-qi");
    assert_load_fails(morris_rules_load, GAMES_DIR "/achi.yaml", MORRIS_E_NOT_FOUND, "no shipped");
}

static void a_file_that_fails_is_named(void **state)
{
    (void)state;
    assert_load_fails(morris_rules_open, "./achi", MORRIS_E_NOT_FOUND, "./achi: ");
    assert_load_fails(morris_rules_load_file, "achi", MORRIS_E_NOT_FOUND, "achi: ");
    assert_load_fails(morris_rules_open, GAMES_DIR, MORRIS_E_IO, "games: ");

    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    assert_int_equal(morris_rules_open(GAMES_DIR "/dara.yaml", "on_line=win", &rules, &error),
                     MORRIS_E_DEFINITION);
    assert_non_null(strstr(morris_error_message(error), "dara.yaml: line "));
    assert_int_equal(morris_error_column(error), strlen("placed_lines: ") + 1);
    assert_string_equal(morris_error_token(error), "ignore");
    morris_error_free(error);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shipped_games_have_their_boards_and_hands),
        cmocka_unit_test(each_is_found_by_title_alias_and_file),
        cmocka_unit_test(names_are_read_as_people_type_them),
        cmocka_unit_test(an_unknown_name_gets_a_suggestion_or_the_list),
        cmocka_unit_test(a_file_that_fails_is_named),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
