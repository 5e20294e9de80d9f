/* What is written restores the game exactly, in this version and in every later one. */
#include "record_helpers.h"
#include "source_directory.h"
#include "support/random_definition.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 1 << 18
};

static morris_record *create_record(morris_game *game)
{
    morris_record *record = nullptr;
    assert_ok(morris_record_new(game, &record));
    morris_game_free(game);
    return record;
}

static void a_game_is_written_in_sanmills_form(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "a7 b6 d7 d6 g7xb6");
    assert_ok(morris_game_resign(game, MORRIS_BLACK));
    morris_record *record = create_record(game);
    assert_ok(morris_record_set_tag(record, "White", "Ada", nullptr));
    assert_string_equal(get_pgn(record), "[Event \"?\"]\n"
                                         "[Site \"?\"]\n"
                                         "[Date \"????.??.??\"]\n"
                                         "[Round \"?\"]\n"
                                         "[White \"Ada\"]\n"
                                         "[Black \"?\"]\n"
                                         "[Result \"1-0\"]\n"
                                         "[Variant \"Nine Men's Morris\"]\n"
                                         "[PlyCount \"6\"]\n"
                                         "\n"
                                         "1. a7 b6 2. d7 d6 3. g7xb6 1-0\n"
                                         "\n");
    morris_record_free(record);
}

static void assert_tag(const char *game, const char *overrides, const char *position,
                       const char *name, const char *value)
{
    morris_record *record = create_record(make_game(game, overrides, position, nullptr));
    assert_string_equal(get_tag(record, name), value);
    morris_record_free(round_trip_record(record));
    morris_record_free(record);
}

static void rules_are_named_as_briefly_as_is_exact(void **)
{
    assert_tag("achi", "blocked=pass", nullptr, "Overrides", "");
    assert_tag("achi", "repetition=0, hand=3", nullptr, "Overrides", "hand=3, repetition=0");
    assert_tag("morris", "hand={white: 5, black: 3}", nullptr, "Overrides",
               "hand={white: 5, black: 3}");
    assert_tag("morris", "fly_at=0", nullptr, "Definition", "");
#define IMPOSTOR "{name: achi, title: Achi, points: [p, q], edges: [[p, q]], hand: 1}"
    assert_tag(IMPOSTOR, nullptr, nullptr, "Variant", "Custom");
    assert_tag(IMPOSTOR, nullptr, nullptr, "Definition",
               "{format: 1, name: achi, title: Achi, points: [p, q], edges: [[p, q]], hand: 1}");
    assert_tag("{title: \"Two\\nlines \\\"]\", points: [p], hand: 1}", nullptr, nullptr, "Variant",
               "Custom");
}

static void a_set_up_is_written_for_sanmill_where_its_form_will_do(void **)
{
    assert_tag("morris", nullptr, "WWW.B................... w 6 7 owed=1", "FEN",
               "********/@*******/OO*****O w p r 3 6 1 7 1 0 0 0 0 0 0 0 1");
    assert_tag("morabaraba", nullptr, "WWW.BB.......B.......... b 0 0 white_return=g7-g4", "FEN",
               "WWW.BB.......B.......... b 0 0 white_return=g7-g4");
    assert_tag("achi", nullptr, "....W.... b 3 4", "FEN", "....W.... b 3 4");
    assert_tag("achi", nullptr, "......... w 4 4", "FEN", "");

    morris_record *record =
        parse_record("[FEN \"W...B................... b 8 8\"] 12... d7 13. a1");
    assert_string_equal(get_movetext(record), "12... d7 13. a1 *");
    morris_record_free(record);
}

static void assert_same_text(size_t (*write)(const morris_game *, char *, size_t),
                             const morris_game *one, const morris_game *other)
{
    static char texts[2][SIZE];
    assert_int_equal(write(one, texts[0], SIZE), write(other, texts[1], SIZE));
    assert_string_equal(texts[0], texts[1]);
}

static size_t write_definition(const morris_game *game, char *buffer, size_t size)
{
    return morris_rules_definition(morris_game_rules(game), buffer, size);
}

static void assert_restored(const morris_game *game)
{
    morris_record *record = nullptr;
    assert_ok(morris_record_new(game, &record));
    morris_record *again = round_trip_record(record);
    const morris_game *restored = morris_record_game(again);
    assert_same_text(write_definition, game, restored);
    assert_same_text(morris_game_first_position, game, restored);
    assert_same_text(morris_game_position, game, restored);
    assert_same_text(morris_game_outcome_text, game, restored);
    morris_turn turns[2][256];
    size_t count = morris_game_played_turns(game, turns[0], 256);
    assert_int_equal(morris_game_played_turns(restored, turns[1], 256), count);
    assert_memory_equal(turns[0], turns[1], count * sizeof **turns);
    morris_record_free(again);
    morris_record_free(record);
}

static void play_steps(morris_game *game, rng_state *rng, int max)
{
    for (int steps = rng_get_int_between(rng, 0, max); steps && !morris_game_outcome(game); steps--)
        assert_ok(morris_game_play_step(game, morris_game_random_step(game, &rng->state)));
}

/* Either side starts, perhaps from a set-up; it may stop within a turn, or be ended by the players.
 */
static void assert_random_game_restored(const morris_rules *rules, rng_state *rng)
{
    morris_game *game = nullptr;
    assert_ok(morris_game_new(rules, rng_get_int_between(rng, 0, 1), &game));
    if (rng_get_bool_one_in(rng, 2)) {
        play_steps(game, rng, 60);
        assert_ok(morris_game_set_position(game, get_position_text(game), nullptr));
    }
    play_steps(game, rng, rng_get_bool_one_in(rng, 2) ? 20 : 200);
    if (!morris_game_outcome(game) && rng_get_bool_one_in(rng, 2))
        assert_ok(rng_get_bool_one_in(rng, 3)
                      ? morris_game_agree_draw(game)
                      : morris_game_resign(game, rng_get_int_between(rng, 0, 1)));
    assert_restored(game);
    morris_game_free(game);
}

static void any_game_of_a_shipped_kind_is_restored(void **)
{
    static const char *const overrides[] = {nullptr, "repetition=2, quiet_limit=9", "blocked=pass"};
    rng_state rng = {1};
    for (size_t i = 0; i < 3 * morris_shipped_count(); i++) {
        morris_rules *rules = load_rules(morris_shipped_name(i / 3), overrides[i % 3]);
        for (int round = 0; round < 12; round++)
            assert_random_game_restored(rules, &rng);
        morris_rules_free(rules);
    }
}

static void any_game_of_any_definition_is_restored(void **)
{
    static model_rules model;
    rng_state rng = {2};
    for (int round = 0; round < 500; round++) {
        generate_extended_definition(&rng, &(random_shape){3, round % 8 ? 14 : 64, 9},
                                     round % 3 ? RANDOM_ALL_EXTENSIONS : 0, &model);
        char *yaml = model_format_definition(&model);
        morris_rules *rules = load_rules(yaml, nullptr);
        for (int game = 0; game < 3; game++)
            assert_random_game_restored(rules, &rng);
        morris_rules_free(rules);
        free(yaml);
    }
}

/* Writes the movetext of `game` as Sanmill does: without passes, with up to three removals joined
 * to the token before them whoever makes them, and with a number before every other token. */
static void write_like_sanmill(const morris_game *game, char *text)
{
    morris_step steps[256];
    size_t step_count = morris_game_played_steps(game, steps, 256);
    assert_in_range(step_count, 0, 256);
    int token_count = 0;
    int removal_count = 0;
    for (size_t i = 0; i < step_count; i++) {
        if (steps[i] == morris_step_pass())
            continue;
        if (*get_turn_text(game, steps[i]) != 'x' || ++removal_count > 3) {
            removal_count = 0;
            text +=
                token_count % 2 ? sprintf(text, " ") : sprintf(text, "\n%d. ", token_count / 2 + 1);
            token_count++;
        }
        text = stpcpy(text, get_turn_text(game, steps[i]));
    }
}

static void omitted_passes_and_joined_removal_turns_are_restored(void **)
{
    static const char *const names[] = {"dooz",     "zhi-qi", "da-san-qi", "nerenchi",
                                        "el-filja", "shax",   "achi"};
    rng_state rng = {12};
    size_t pass_count = 0;
    size_t removal_turn_count = 0;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        morris_game *game = make_game(names[i], nullptr, nullptr, nullptr);
        for (int round = 0; round < 60; round++) {
            morris_game_reset(game);
            for (int turn_count = 0; turn_count < 40 && !morris_game_outcome(game); turn_count++) {
                morris_turn turn = morris_game_random_turn(game, &rng.state);
                pass_count += turn == morris_step_pass();
                removal_turn_count += *get_turn_text(game, turn) == 'x';
                assert_ok(morris_game_play_turn(game, turn));
            }
            while (morris_game_last_turn(game) == morris_step_pass())
                assert_ok(morris_game_undo_turn(game)); /* No turn follows it to imply it. */
            char text[2048];
            write_like_sanmill(game, text);
            morris_record *record = nullptr;
            morris_error *error = nullptr;
            if (morris_record_parse(morris_game_rules(game), text, strlen(text), &record, &error))
                fail_msg("%s: %s%s", names[i], morris_error_message(error), text);
            assert_same_text(morris_game_position, game, morris_record_game(record));
            assert_int_equal(morris_record_turns(record, nullptr, 0),
                             morris_game_played_turns(game, nullptr, 0));
            morris_record_free(record);
        }
        morris_game_free(game);
    }
    assert_true(pass_count > 50 && removal_turn_count > 50);
}

/* Sanmill's import replaces every line break by a space before it parses. */
static void the_output_has_short_lines_that_may_be_joined(void **)
{
    static const char *const phrases[] = {"A long remark. ", "[%cal Ga1a4, Rb2b4] ",
                                          "\n[%clk 0:04:58] ", "\n% and ", "\n[Event \"x\"] "};
    rng_state rng = {10};
    morris_record *record = parse_record("d6 f4 (1... g4) b4 1-0");
    for (int round = 0; round < 200; round++) {
        char comment[2048];
        char *cursor = stpcpy(comment, "So: ");
        for (int count = rng_get_int_between(&rng, 0, 80); count; count--)
            cursor = stpcpy(cursor, phrases[rng_get_int_between(&rng, 0, round % 2 ? 1 : 4)]);
        stpcpy(cursor, "End.");
        assert_ok(morris_record_set_comment(record, 1, comment));
        morris_record *parsed = round_trip_record(record);
        assert_string_equal(get_comment(parsed, 1), comment);
        morris_record_free(parsed);

        char *joined = strdup(get_pgn(record));
        for (char *line = joined, *end; (end = strchr(line, '\n')); line = end + 1) {
            assert_true(end - line < 256);
            *end = ' ';
        }
        assert_string_equal(summarize_games(joined), "d6 f4 b4 1-0\n");
        free(joined);
    }
    morris_record_free(record);
}

static morris_record *read_next_record(morris_reader *reader, const char *position,
                                       const char *result)
{
    morris_record *record = nullptr;
    assert_ok(morris_reader_next(reader, &record, nullptr));
    assert_string_equal(get_position_text(morris_record_game(record)), position);
    assert_string_equal(morris_record_result(record), result);
    return record;
}

/* Version 1.0 wrote this file. Never change it: add another. */
static void records_of_version_1_0_open_whole(void **)
{
    morris_reader *reader = nullptr;
    assert_ok(morris_reader_open(nullptr, TESTS_DIR "/record/files/written-by-1.0.pgn", &reader,
                                 nullptr));

    morris_record *record = read_next_record(reader, "WWW.B................... b 6 7", "1-0");
    assert_string_equal(get_tag(record, "White"), "\xc3\x85sa \"Q\" \\");
    assert_string_equal(get_intro(record), "A short game.");
    assert_int_equal(morris_record_mark(record, 3), MORRIS_MARK_BLUNDER);
    assert_string_equal(get_comment(record, 3), "Braces } and\n\n[brackets] stay text.");
    assert_int_equal(morris_record_variations(record, 3, nullptr, 0), strlen("(2... g7 {holds})"));
    morris_record_free(record);

    record = read_next_record(reader, "WWW.B....W...B......BW.. w 0 2 owed=1", "*");
    assert_int_equal(morris_rules_hand(morris_game_rules(morris_record_game(record)), 1), 6);
    morris_record_free(record);

    record = read_next_record(reader, "BW.W b 0 0 quiet=1", "1/2-1/2");
    const morris_rules *rules = morris_game_rules(morris_record_game(record));
    assert_string_equal(morris_rules_description(rules), "Two lines,\n\"quoted\".");
    assert_false(morris_rules_line_counts_for(rules, 1, MORRIS_WHITE));
    morris_record_free(record);
    assert_string_equal(summarize_reader(reader), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_written_in_sanmills_form),
        cmocka_unit_test(rules_are_named_as_briefly_as_is_exact),
        cmocka_unit_test(a_set_up_is_written_for_sanmill_where_its_form_will_do),
        cmocka_unit_test(any_game_of_a_shipped_kind_is_restored),
        cmocka_unit_test(any_game_of_any_definition_is_restored),
        cmocka_unit_test(omitted_passes_and_joined_removal_turns_are_restored),
        cmocka_unit_test(the_output_has_short_lines_that_may_be_joined),
        cmocka_unit_test(records_of_version_1_0_open_whole),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
