/* Version 1.0 wrote the files that these tests read. Never change them: add others. */
#include "source_directory.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#define STORED TESTS_DIR "/definition/files/written-by-1.0"

static int load_stored_rules(void **state)
{
    morris_rules *rules = nullptr;
    morris_status status = morris_rules_load_file(STORED ".yaml", nullptr, &rules, nullptr);
    *state = rules;
    return status;
}

static int free_stored_rules(void **state)
{
    morris_rules_free(*state);
    return 0;
}

static void the_definition_keeps_its_labels_and_layout(void **state)
{
    const morris_rules *rules = *state;
    assert_string_equal(morris_rules_name(rules), "every-key");
    assert_string_equal(morris_rules_title(rules), "M\xc3\xbchle: every key");
    assert_string_equal(morris_rules_description(rules), "Two lines,\n\"quoted\", 100%.");
    assert_int_equal(morris_rules_alias_count(rules), 2);
    assert_string_equal(morris_rules_alias(rules, 1), "7");
    assert_string_equal(morris_rules_point_name(rules, 9), "off");
    double x = 0, y = 0;
    assert_ok(morris_rules_point_coordinates(rules, 9, &x, &y));
    assert_true(x == 3.25 && y == -0.5);
}

/* The fingerprint's canonical text, from docs/definitions.md, lists all the rules. */
static void the_definition_keeps_its_rules(void **state)
{
    static const char canonical_text[] =
        "points: 10\nhand: 5 2\nblack start: 9\n"
        "edge: 0 1\nedge: 1 2\nedge: 1 4\nedge: 3 4\nedge: 4 5\nedge: 4 7\nedge: 6 7\nedge: 7 8\n"
        "edge: 8 9\nline: 0 1 2\nline: 3 4 5\nwhite line: 6 7 8\nblack line: 8 9\n"
        "ban: placing first_plies 2 to 4\nban: moving from 7 holding 8 9\n"
        "on_line: remove\nplaced_lines: ignore\nmove_early: true\nfly_at: 2\nprotect: never\n"
        "removals: per_line\nlose_below: 2\nno_return: true\nblocked: pass\nfull_board: blocked\n"
        "repetition: 4\nquiet_limit: 9\nquiet_limit_at: 3\n";
    assert_int_equal(morris_rules_fingerprint(*state),
                     XXH3_64bits(canonical_text, strlen(canonical_text)));
}

/* Sets up the next position of `file`, and checks the side to move and the men in hand. */
static void load_next_position(FILE *file, morris_game *game, morris_side side, uint32_t white_hand,
                               uint32_t black_hand)
{
    char line[128];
    assert_non_null(fgets(line, sizeof line, file));
    assert_ok(morris_game_set_position(game, line, nullptr));
    assert_int_equal(morris_game_side(game), side);
    assert_int_equal(morris_game_hand(game, MORRIS_WHITE), white_hand);
    assert_int_equal(morris_game_hand(game, MORRIS_BLACK), black_hand);
}

static morris_refusal get_refusal(const morris_game *game, const char *step)
{
    return morris_game_check_step(game, parse_turn(game, step), nullptr);
}

static void each_field_of_a_position_keeps_its_effect(void **state)
{
    FILE *file = fopen(STORED ".positions", "r");
    assert_non_null(file);
    morris_game *game = nullptr;
    assert_ok(morris_game_new(*state, MORRIS_WHITE, &game));

    load_next_position(file, game, MORRIS_WHITE, 5, 2);
    assert_ok(morris_game_play(game, "a1", nullptr));
    assert_int_equal(get_refusal(game, "b2"), MORRIS_REFUSAL_BANNED);

    load_next_position(file, game, MORRIS_BLACK, 4, 2);
    assert_int_equal(morris_game_owner(game, 0), MORRIS_WHITE);
    assert_int_equal(morris_game_owner(game, 9), MORRIS_BLACK);
    assert_int_equal(get_refusal(game, "b2"), MORRIS_REFUSAL_BANNED);
    assert_ok(morris_game_play(game, "a1 b2", nullptr));

    load_next_position(file, game, MORRIS_WHITE, 0, 1);
    assert_int_equal(morris_game_removals_owed(game), 1);

    load_next_position(file, game, MORRIS_WHITE, 0, 0);
    assert_int_equal(get_refusal(game, "b2-b3"), MORRIS_REFUSAL_NO_RETURN);

    load_next_position(file, game, MORRIS_WHITE, 0, 0);
    assert_ok(morris_game_play(game, "c1-a1", nullptr));
    assert_int_equal(morris_game_ending(game), MORRIS_ENDING_QUIET_LIMIT);

    load_next_position(file, game, MORRIS_BLACK, 0, 0);
    assert_int_equal(get_refusal(game, "b2-b3"), MORRIS_REFUSAL_NO_RETURN);

    assert_int_equal(fgetc(file), EOF);
    fclose(file);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_definition_keeps_its_labels_and_layout),
        cmocka_unit_test(the_definition_keeps_its_rules),
        cmocka_unit_test(each_field_of_a_position_keeps_its_effect),
    };
    return cmocka_run_group_tests(tests, load_stored_rules, free_stored_rules);
}
