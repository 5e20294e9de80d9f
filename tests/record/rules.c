/* Which rules a record is read under. */
#include "record_helpers.h"

#include <stdio.h>
#include <string.h>

#define ROW "{name: row, title: Three in a Row, points: [p, q, r], lines: [[p, q, r]], hand: 2}"

static void assert_rules(const morris_record *record, const char *game, const char *overrides)
{
    morris_rules *expected = load_rules(game, overrides);
    assert_int_equal(morris_rules_fingerprint(morris_game_rules(morris_record_game(record))),
                     morris_rules_fingerprint(expected));
    morris_rules_free(expected);
}

static void assert_read_under(const char *text, const char *game, const char *overrides)
{
    morris_record *record = parse_record(text);
    morris_record *again = round_trip_record(record);
    assert_rules(record, game, overrides);
    assert_rules(again, game, overrides);
    morris_record_free(again);
    morris_record_free(record);
}

static void the_tags_take_precedence_over_the_fallback_rules(void **)
{
    assert_read_under("[Variant \"Twelve Men's Morris\"] d6", "twelve-mens-morris", nullptr);
    assert_read_under("[variant \" LASKER MORRIS \"] d6", "lasker-morris", nullptr);
    assert_read_under("[Variant \"standard_9mm\"] d6", "morris", nullptr);
    assert_read_under("[Variant \"Custom\"] d6", "morris", nullptr);
    assert_read_under("[Variant \"Achi\"][Overrides \"hand=3\"] b2", "achi", "hand=3");
    assert_read_under("[Overrides \"fly_at=0\"] d6", "morris", "fly_at=0");
    assert_read_under("[Variant \"Achi\"][Definition \"" ROW "\"] q", ROW, nullptr);
}

static const char *summarize_with_rules(const char *game, bool force, const char *text)
{
    morris_rules *rules = game ? load_rules(game, nullptr) : nullptr;
    morris_reader *reader = nullptr;
    assert_ok(morris_reader_from_text(rules, text, strlen(text), &reader));
    if (force)
        assert_int_equal(morris_reader_force_rules(reader), game ? MORRIS_OK : MORRIS_E_ARGUMENT);
    morris_rules_free(rules);
    return summarize_reader(reader);
}

static void an_unknown_variant_is_never_taken_for_another(void **)
{
    assert_parse_error("[Variant \"Fanorona\"] d6", MORRIS_E_NOT_FOUND, "1:1 Fanorona", "unknown");
    assert_string_equal(summarize_with_rules("morris", true, "[Variant \"Fanorona\"] d6"),
                        "d6 *\n");
    assert_string_equal(summarize_with_rules(ROW, false, "[Variant \"three in a row\"] q"),
                        "q *\n");
    assert_string_equal(
        summarize_with_rules(ROW, false, "[Round \"1\"]\np q *\n[Round \"2\"]\nr *"),
        "p q *\nr *\n");
    assert_string_equal(
        summarize_with_rules(nullptr, true, "1. d6 f4 2. b4 *\n[Variant \"Achi\"] b2"),
        "error 1:1 \nb2 *\n");
}

static void a_word_means_what_each_games_rules_say(void **)
{
    assert_string_equal(summarize_games("[Variant \"Achi\"] c3 a1 *\n[Variant \"Dara\"] c3 a1 *\n"
                                        "[Variant \"Teeko\"] e5 *\n[Variant \"Achi\"] e5 *\n"
                                        "[Variant \"Morris\"] c3 a1 *\n"),
                        "c3 a1 *\nc3 a1 *\ne5 *\nerror 4:18 e5\nc3 a1 *\n");
}

static void invalid_rules_name_their_tag(void **)
{
    assert_parse_error("\n[Overrides \"flying=3\"] d6", MORRIS_E_DEFINITION, "2:1 flying=3",
                       "in the Overrides tag");
    assert_parse_error("[Definition \"{points: [a]}\"] a", MORRIS_E_DEFINITION, nullptr,
                       "in the Definition tag");
    assert_parse_error("[Definition \"{format: 99}\"] a", MORRIS_E_UNSUPPORTED, nullptr, "99");
}

#define FEN_TAG "[FEN \"W.W..B..B.....B....B.W.W w 0 0\"]"
#define SHUFFLE_TURNS "a7-a4 f6-f4 a4-a7 f4-f6 "

static void play_past_a_draw_disables_that_rule(void **)
{
    assert_read_under(FEN_TAG SHUFFLE_TURNS SHUFFLE_TURNS, "morris", nullptr);
    assert_read_under(FEN_TAG SHUFFLE_TURNS SHUFFLE_TURNS "1/2-1/2", "morris", nullptr);
    assert_read_under(FEN_TAG SHUFFLE_TURNS SHUFFLE_TURNS "a7-d7", "morris", "repetition=0");
    assert_read_under(FEN_TAG SHUFFLE_TURNS SHUFFLE_TURNS "0-1", "morris", "repetition=0");
    assert_read_under(FEN_TAG "[Overrides \"quiet_limit=3\"]" SHUFFLE_TURNS, "morris", nullptr);
    assert_read_under(FEN_TAG "[Overrides \"quiet_limit=8\"]" SHUFFLE_TURNS SHUFFLE_TURNS "a7-d7",
                      "morris", "repetition=0");
    assert_string_equal(summarize_games(FEN_TAG SHUFFLE_TURNS SHUFFLE_TURNS
                                        "a7-d7\n" FEN_TAG SHUFFLE_TURNS SHUFFLE_TURNS),
                        SHUFFLE_TURNS SHUFFLE_TURNS "a7-d7 *\n" SHUFFLE_TURNS SHUFFLE_TURNS
                                                    "1/2-1/2\n");
}

static void in_sanmill_white_loses_on_a_full_board(void **)
{
#define FULL "[Variant \"Twelve Men's Morris\"][FEN \"WBWBWBWBWBWBWBWBWBWBWBW. b 0 1\"]"
    assert_read_under("[Site \"Sanmill\"]" FULL "g1 0-1", "twelve-mens-morris",
                      "full_board=blocked");
    assert_parse_error(FULL "g1 0-1", MORRIS_E_NOTATION, nullptr, "contradicts");
}

static void sanmills_variant_names_and_identifiers_are_known(void **)
{
    static const char *const variants[][3] = {
        {"Twelve Men's Morris", "twelve_mens_morris", "twelve-mens-morris"},
        {"Morabaraba", "morabaraba", "morabaraba"},
        {"Dooz", "dooz", "dooz"},
        {"Lasker Morris", "lasker_morris", "lasker-morris"},
        {"Russian Mill", "russian_mill", "one-time-mill"},
        {"Cham Gonu", "cham_gonu", "cham-gonu"},
        {"Zhi Qi", "zhi_qi", "zhi-qi"},
        {"Cheng San Qi", "cheng_san_qi", "cheng-san-qi"},
        {"Da San Qi", "da_san_qi", "da-san-qi"},
        {"Mul-Mulan", "mul_mulan", "mul-mulan"},
        {"Nerenchi", "nerenchi", "nerenchi"},
        {"El Filja", "el_filja", "el-filja"}};
    for (size_t i = 0; i < 2 * sizeof variants / sizeof *variants; i++) {
        char text[64];
        snprintf(text, sizeof text, "[Variant \"%s\"] d6", variants[i / 2][i % 2]);
        assert_read_under(text, variants[i / 2][2], nullptr);
        /* Sanmill ignores a name that it does not know, so the one written must be its own. */
        morris_record *record = parse_record(text);
        snprintf(text, sizeof text, "[Variant \"%s\"]", variants[i / 2][0]);
        assert_non_null(strstr(get_pgn(record), text));
        morris_record_free(record);
    }
}

static void settings_must_agree_with_the_fallback_rules(void **)
{
    /* Each of Sanmill's presets, by its differences from Nine Men's Morris. */
    static const char *const presets[][2] = {
        {"twelve-mens-morris", "PiecesCount = 12\nHasDiagonalLines = true"},
        {"lasker-morris", "PiecesCount = 10\nMayMoveInPlacingPhase = true"},
        {"morabaraba", "PiecesCount=12, RestrictRepeatedMillsFormation=1, BoardFullAction=4"},
        {"dooz", "PiecesCount = 12\nMillFormationActionInPlacingPhase = 1\nBoardFullAction = 3"},
        {"one-time-mill", "\"oneTimeUseMill\": true,\n\"mayRemoveFromMillsAlways\": true"},
        {"cham-gonu",
         "piecesCount: 12\nhasBannedLocations: true\nmayFly: false\nboardFullAction: 0"},
        {"zhi-qi", "PiecesCount = 12\nMillFormationActionInPlacingPhase = 4\n"
                   "BoardFullAction = BoardFullAction.firstAndSecondPlayerRemovePiece"},
        {"cheng-san-qi", "PiecesCount = 9\nMillFormationActionInPlacingPhase = 4\nMayFly = false"},
        {"da-san-qi", "PiecesCount = 12\nIsDefenderMoveFirst = true\nMayRemoveMultiple = true"},
        {"mul-mulan", "HasDiagonalLines = true\nEnableInterventionCapture = true"},
        {"nerenchi", "PiecesCount = 12\nIsDefenderMoveFirst = true\nMayFly = true"},
        {"el-filja", "[MillFormationActionInPlacingPhase \"removalBasedOnMillCounts\"]"}};
    for (size_t i = 0; i < sizeof presets / sizeof *presets; i++) {
        char text[256];
        char hint[64];
        snprintf(text, sizeof text, "%s\n1. d6 f4", presets[i][1]);
        snprintf(hint, sizeof hint, "the settings fit %s", presets[i][0]);
        assert_parse_error(text, MORRIS_E_NOTATION, nullptr, hint);
        assert_string_equal(summarize_with_rules(presets[i][0], false, text), "d6 f4 *\n");
        assert_string_equal(summarize_with_rules("morris", true, text), "d6 f4 *\n");
    }
    assert_parse_error("removals = per_line\nd6", MORRIS_E_NOTATION, "1:1 removals", "per_line");
    assert_parse_error("# hand: 12\nd6", MORRIS_E_NOTATION, "1:1 hand", "hand = 12");
    assert_read_under("SkillLevel = 2\nPiecesCount = 9\nNMoveRule = 100\nd6", "morris", nullptr);
    assert_read_under("[Variant \"Achi\"] {PiecesCount = 12} b2", "achi", nullptr);
}

static void a_title_that_names_another_game_gets_a_warning(void **)
{
    morris_record *record = parse_record("Variant: Lasker Morris\n1. d6");
    assert_non_null(strstr(get_warnings(record), "names lasker-morris"));
    morris_record_free(record);
    record = parse_record("Nine Men's Morris\n1. d6");
    assert_string_equal(get_warnings(record), "");
    morris_record_free(record);
}

static void sanmill_allows_a_reverse_move_out_of_a_broken_line(void **)
{
    /* White slides from one line into another, and Black then removes a man. */
#define BEFORE_REMOVAL \
    "[Variant \"Morabaraba\"][FEN \"WWWW.WBB.W..B.W.B.BB.W.W w 0 0\"] d7-d6xb2 e4-e5"
    assert_read_under(BEFORE_REMOVAL "xb6 d6-d7xd2", "morabaraba", "no_return=false");
    assert_read_under(BEFORE_REMOVAL "xb6 a1-d1", "morabaraba", nullptr);
    assert_parse_error(BEFORE_REMOVAL "xa4 d6-d7xd2", MORRIS_E_ILLEGAL, nullptr,
                       "d6-d7xd2 is not legal");
}

static void a_file_may_name_more_rules_than_are_cached(void **)
{
    static char text[1 << 14];
    size_t length = 0;
    for (int i = 0; i < 200; i++)
        length += (size_t)sprintf(text + length, "[Variant \"Achi\"][Overrides \"hand=%d\"] *\n",
                                  1 + i % 70);
    morris_reader *reader = nullptr;
    assert_ok(morris_reader_from_text(nullptr, text, length, &reader));
    for (int i = 0; i < 200; i++) {
        morris_record *record = nullptr;
        assert_ok(morris_reader_next(reader, &record, nullptr));
        assert_int_equal(morris_game_hand(morris_record_game(record), MORRIS_BLACK), 1 + i % 70);
        morris_record_free(record);
    }
    morris_reader_free(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tags_take_precedence_over_the_fallback_rules),
        cmocka_unit_test(an_unknown_variant_is_never_taken_for_another),
        cmocka_unit_test(a_word_means_what_each_games_rules_say),
        cmocka_unit_test(invalid_rules_name_their_tag),
        cmocka_unit_test(play_past_a_draw_disables_that_rule),
        cmocka_unit_test(in_sanmill_white_loses_on_a_full_board),
        cmocka_unit_test(sanmills_variant_names_and_identifiers_are_known),
        cmocka_unit_test(settings_must_agree_with_the_fallback_rules),
        cmocka_unit_test(a_title_that_names_another_game_gets_a_warning),
        cmocka_unit_test(sanmill_allows_a_reverse_move_out_of_a_broken_line),
        cmocka_unit_test(a_file_may_name_more_rules_than_are_cached),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
