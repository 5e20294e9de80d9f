/* Ordinary files read alike, however they were saved or typed. */
#include "record_helpers.h"

#include <string.h>

#define GAME "a7 b6 d7 d6 g7xb6 f6 *\n"

static void assert_all_read_as(const char *const *texts, const char *expected)
{
    for (; *texts; texts++)
        if (strcmp(summarize_games(*texts), expected) != 0)
            fail_msg("\"%s\" was read as \"%s\"", *texts, summarize_games(*texts));
}

static void layout_and_case_do_not_matter(void **)
{
    assert_all_read_as(
        (const char *[]){"1. a7 b6 2. d7 d6 3. g7xb6 f6 *",
                         "\xef\xbb\xbf"
                         "1. a7 b6\r\n2. d7 d6\r\n3. g7xb6 f6\r\n",
                         "1. a7 b6\r2. d7 d6\r3. g7xb6 f6\r\x1a",
                         "\n\n 1.    A7    B6   \n\n 2.\tD7\tD6\n  \n 3. G7XB6   F6\n\n",
                         "1.a7 b6 2.d7 d6 3.g7xb6 3...f6",
                         "1. a7 1... b6 2. d7 2. ... d6 3. g7xb6 3\xe2\x80\xa6 f6",
                         "a7 b6 d7 d6 g7 xb6 f6",
                         "a7\nb6\nd7\nd6\ng7\nxb6\nf6\n",
                         "a7, b6, d7, d6, g7 x b6, f6",
                         "a7;b6;d7;d6;g7xb6;f6",
                         "a7; b6; d7; d6; g7xb6; f6; White resigns",
                         "a7; b6; d7;\nd6; g7xb6; f6; resigns",
                         "a7 ; b6 is next\nb6 ; or f4\nd7 d6 g7xb6 f6",
                         "1.a7 b6 / 2.d7 d6 / 3.g7xb6 f6",
                         "1. a7 b6/2. d7 d6/3. g7xb6 f6",
                         "a7/b6/d7/d6/g7xb6/f6.",
                         "1 . a7 b6 2 .d7 d6 3 .g7xb6 f6*",
                         "1\uff0ea7\uff0cb6\uff1b2\uff0ed7\u3001d6 g7xb6\uff08weak\uff09 f6\u3002",
                         "1. a7= b6 += 2. d7\u00b1 d6? +- 3. g7xb6\u203c +/- f6 -+ \u221e",
                         "| # | White | Black |\n|---|---|---|\n| 1 | a7 | b6 |\n| 2 | d7 | d6 "
                         "|\n| 3 | g7xb6 | f6 |\n",
                         "1;a7;b6\n2;d7;d6\n3;g7xb6;f6\n",
                         "1,a7,b6\n2,d7,d6\n3,g7xb6,f6\n",
                         "1 a7 b6\n2 d7 d6\n3 g7xb6 f6\n",
                         "1) a7 b6 2) d7 d6 3) g7\xc3\x97"
                         "b6 f6",
                         "#1 a7 b6\n#2 d7 d6\n#3 g7xb6 f6",
                         "1: a7 b6\n2: d7 d6\n3: g7xb6 f6",
                         "1. a7 b6\n1. d7 d6\n1. g7xb6 f6",
                         "1. a7 b6 d7 d6 3. g7xb6 f6",
                         "a7 b6 2. d7 d6 3. g7xb6 f6",
                         "1. a7 2. b6 3. d7 4. d6 5. g7xb6 6. f6",
                         "1. a7 2. b6 3. d7 4. d6 5. g7 6. xb6 7. f6",
                         "1. a7 b6 2. d7 d6 3. g7 xb6 4. f6",
                         "1.\xc2\xa0"
                         "a7\xc2\xa0"
                         "b6 2.\xe3\x80\x80"
                         "d7 d6\xe2\x80\x8b 3. g7xb6 f6",
                         "| 1 | a7 | b6 |\n| 2 | d7 | d6 |\n| 3 | g7xb6 | f6 |\n",
                         "```\n1. a7 b6\n2. d7 d6\n3. g7xb6 f6\n```\n",
                         nullptr},
        GAME);
}

static void a_title_above_the_moves_is_kept_as_the_intro(void **)
{
    assert_all_read_as(
        (const char *[]){
            "Club final\n1. a7 b6 2. d7 d6 3. g7xb6 f6",
            "Club final, game 3 (rapid)\n\n    White Black\na7 b6 d7 d6 g7xb6 f6",
            "\xe4\xb9\x9d\xe5\xad\x90\xe6\xa3\x8b\n1. a7 b6 2. d7 d6 3. g7xb6 f6",
            "12.03.2026\n1. a7 b6 2. d7 d6 3. g7xb6 f6",
            "2026-03-12 Ada - Bo 1-0\n1. a7 b6 2. d7 d6 3. g7xb6 f6",
            "3. Runde\n1. a7 b6 2. d7 d6 3. g7xb6 f6", "Why not d6?\n1. a7 b6 2. d7 d6 3. g7xb6 f6",
            "See https://example.org/a1\na7 b6 d7 d6 g7xb6 f6",
            "Ada leads 2-1\na7 b6 d7 d6 g7xb6 f6 * ; c",
            "# Moves\n1. a7 b6 2. d7 d6 3. g7xb6 f6\n\nSent from my phone\n",
            "My games\n[White \"Ada\"]\n\nRound one\n1. a7 b6 2. d7 d6 3. g7xb6 f6",
            "% exported\n[ White  \"Ada\" ] [Black \"Bo\"] a7 b6 d7 d6 g7xb6 f6", nullptr},
        GAME);
    assert_string_equal(
        summarize_games("[Variant \"Achi\"] as at home\r\n[Round \"1\"]\n\n1. b2 a1"), "b2 a1 *\n");
    assert_string_equal(summarize_games("Mine: [Variant \"Achi\"]\n1. c3 b1"), "c3 b1 *\n");
    assert_parse_error("Variant \"Achi\"]\n1. c3 a1", MORRIS_E_NOTATION, "1:1 Variant", "");
    morris_record *record = parse_record("Club final\r\nAda v Bo\r\n\r\n{Sharp.} 1. d6");
    assert_string_equal(get_intro(record), "Club final\nAda v Bo Sharp.");
    morris_record_free(record);
}

static void points_may_be_numbered_in_reading_order(void **)
{
    assert_all_read_as((const char *[]){"[Site \"PlayOK\"]\n\n1. 1 4 2.\n2 5 3. 3x4\n6\n",
                                        "[Site \"PlayOK\"]\n1 4 2 5 3 x4 6",
                                        "1. 1 4 2. 2 5 3. 3X4 6 *\nTXT\n", nullptr},
                       GAME);
    assert_string_equal(
        summarize_games("[FEN \"WWW....W...........BB.BB w 0 0\"]\n1. 1-10 20-17 1-0"),
        "a7-a4 d2-d3 1-0\n");
    assert_string_equal(summarize_games("5 13 20"), "d6 e4 d2 *\n");
}

static void a_result_that_the_board_does_not_show_is_a_resignation(void **)
{
    assert_all_read_as((const char *[]){"d6 0-1", "[Result \"0-1\"] d6", "[Result \"0-1\"] d6 *",
                                        "d6 0\xe2\x80\x93"
                                        "1",
                                        "d6 0 - 1", "d6 0:1", "d6 0-1 White resigns",
                                        "d6 0-1 (time)", nullptr},
                       "d6 0-1\n");
    assert_all_read_as((const char *[]){"d6 1/2-1/2", "d6 \xc2\xbd-\xc2\xbd", "d6 1/2", nullptr},
                       "d6 1/2-1/2\n");
    morris_record *record = parse_record("d6 f4 1-0 {on time}");
    assert_int_equal(morris_game_ending(morris_record_game(record)), MORRIS_ENDING_RESIGNATION);
    assert_string_equal(get_comment(record, 1), "on time");
    morris_record_free(record);
}

static void a_blocked_side_loses_or_passes(void **)
{
#define BLOCKADE "a1 a7 a4 b2 b4 c4 b6 d3 c5 d7 d1 e5 d2 f2 d5 f6 d6 g1 "
    assert_string_equal(summarize_games(BLOCKADE "Black wins"), BLOCKADE "0-1\n");
    assert_string_equal(summarize_games("[Overrides \"blocked=pass\"]" BLOCKADE "PASS g1 - g4"),
                        BLOCKADE "pass g1-g4 *\n");
    assert_string_equal(summarize_games("[Overrides \"blocked=pass\"]" BLOCKADE "g1-g4"),
                        BLOCKADE "pass g1-g4 *\n");
    assert_parse_error("[Overrides \"blocked=pass\"]\n" BLOCKADE "g1-d1", MORRIS_E_ILLEGAL,
                       "2:55 g1-d1", "occupied");
}

static void black_may_start(void **)
{
    morris_record *record = parse_record("1... d6 2. f4");
    assert_string_equal(get_position_text(morris_record_game(record)),
                        "....B........W.......... b 8 8");
    assert_string_equal(get_tag(record, "FEN"),
                        "********/********/******** b p p 0 9 0 9 0 0 0 0 0 0 0 0 1");
    assert_string_equal(get_movetext(record), "1... d6 2. f4 *");
    morris_record_free(record);
}

static void assert_final_position(const char *text, const char *position)
{
    morris_record *record = parse_record(text);
    assert_string_equal(get_position_text(morris_record_game(record)), position);
    morris_record_free(record);
}

static void set_up_positions_are_ours_or_sanmills(void **)
{
    assert_final_position("[SetUp \"1\"][FEN \"W...B................... w 8 8\"] d7",
                          "WW..B................... b 7 8");
    assert_final_position("W...B................... w 8 8\n2. d7",
                          "WW..B................... b 7 8");
    /* d5 and e4 on the inner ring, b6 on the middle, and g7 on the outer. */
    assert_final_position("O*@*****/*******O/*@****** w p p 2 7 2 7 0 0 0 0 0 0 0 0 3",
                          "..BW...W....B........... w 7 7");
    assert_final_position("[FEN \"********/@*******/OO*****O w p r 3 6 1 7 1 0 -1 -1 -1 -1 0 0 3 "
                          "ids:nodes\"] *",
                          "WWW.B................... w 6 7 owed=1");
    assert_final_position("[FEN \"********/@*******/OO*****O w p r 3 6 1 7 1 0\"] 3. xd6",
                          "WWW..................... b 6 7");
#define ENDGAME "[Variant \"Morabaraba\"][FEN \"********/@@@*****/OO*****O b m s 3 0 3 0 0 0 "
    assert_final_position(ENDGAME "0 0 0 0 0 7 40\"]", "WWW.BB.......B.......... b 0 0 quiet=7");
    assert_final_position(ENDGAME "26 25 0 0 0 0 40\"]",
                          "WWW.BB.......B.......... b 0 0 white_return=g7-g4");
    assert_final_position(ENDGAME "18 17 -1 -1 0 0 40 ids:nodes\"]",
                          "WWW.BB.......B.......... b 0 0 white_return=g7-g4");
    assert_final_position(
        "[Variant \"Morabaraba\"][FEN \"O@******/@@@*****/OO*****O b m s 4 0 4 0 0 0 0 "
        "0 0 0 0 50 40\"]",
        "WWW.BB.WB....B.......... b 0 0");
}

static void each_line_of_a_position_list_is_a_game(void **)
{
#define FIRST "W...B................... w 8 8"
#define SECOND "O*@*****/*******O/*@****** w p p 2 7 2 7 0 0 0 0 0 0 0 0 3"
    assert_all_read_as((const char *[]){FIRST "\n" SECOND, FIRST "\n" FIRST "\n",
                                        "# one\n" FIRST "\n# two\n" SECOND "\n",
                                        "Puzzle 1\n" FIRST "\n\nPuzzle 2\n" SECOND "\n\nThe end\n",
                                        "FEN: " FIRST "\nFEN: " SECOND, nullptr},
                       "*\n*\n");
    assert_string_equal(summarize_games(FIRST "\nd7\n" SECOND "\na1"), "d7 *\na1 *\n");
    assert_final_position("Position: " FIRST "\nd7", "WW..B................... b 7 8");
}

static void a_tag_value_may_lack_its_quotes(void **)
{
    morris_record *record =
        parse_record("[Event Club evening ]\n[White 'Ada']\n[Variant Achi]\n\nb2");
    assert_string_equal(get_tag(record, "Event"), "Club evening");
    assert_string_equal(get_tag(record, "White"), "Ada");
    assert_string_equal(get_position_text(morris_record_game(record)), "....W.... b 3 4");
    morris_record_free(record);
    assert_string_equal(summarize_games("d6 f4\n[White resigns]"), "d6 f4 *\nerror 2:1 \n");
    assert_string_equal(summarize_games("d6 f4\n[time trouble]\nb4"), "d6 f4 *\nerror 2:1 time\n");
}

static void tags_hold_names_in_any_script(void **)
{
    morris_record *record =
        parse_record("[White \"\xe6\x9d\x8e \\\"Q\\\" \\\\\"]\n[Black \"J\xf6rg \"JJ\" [2]\"]\n"
                     "[Club \xe2\x80\x9c"
                     "Ribe\xe2\x80\x9d]\n[Path \"C:\\games\"]\n[WHITE \"\xe6\x9d\x8e "
                     "\\\"Q\\\" \\\\\"]\n\n*");
    assert_string_equal(get_tag(record, "white"), "\xe6\x9d\x8e \"Q\" \\");
    assert_string_equal(get_tag(record, "Black"), "J\xf6rg \"JJ\" [2]");
    assert_string_equal(get_tag(record, "Club"), "Ribe");
    assert_string_equal(get_tag(record, "Path"), "C:\\games");
    assert_int_equal(morris_record_tag_count(record), 4);
    morris_record_free(round_trip_record(record));
    morris_record_free(record);
}

static void games_end_at_results_tags_and_restarted_numbers(void **)
{
    assert_all_read_as((const char *[]){"1. d6 f4 2. b4 * 1. a1 *", "d6 f4 b4 *\na1",
                                        "[Round \"1\"]\nd6 f4 b4\n[Round \"2\"]\na1",
                                        "[Round \"1\"] d6 f4 b4 *\n\xef\xbb\xbf[Round \"2\"] a1 *",
                                        "1. d6 f4\n2. b4\n1. a1\n", "1 d6 f4\n2 b4\n\n1 a1\n",
                                        "Game one\n1. d6 f4\n2. b4\n\nGame two\n1. a1\n",
                                        "1. d6 f4\n2. b4\n-----\n1. a1\n", nullptr},
                       "d6 f4 b4 *\na1 *\n");
    assert_string_equal(summarize_games("[Round \"1\"]\n\n[Round \"2\"]\n\nd6"), "*\nd6 *\n");
    assert_string_equal(summarize_games(" \r\n; nothing yet\n"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layout_and_case_do_not_matter),
        cmocka_unit_test(a_title_above_the_moves_is_kept_as_the_intro),
        cmocka_unit_test(points_may_be_numbered_in_reading_order),
        cmocka_unit_test(a_result_that_the_board_does_not_show_is_a_resignation),
        cmocka_unit_test(a_blocked_side_loses_or_passes),
        cmocka_unit_test(black_may_start),
        cmocka_unit_test(set_up_positions_are_ours_or_sanmills),
        cmocka_unit_test(each_line_of_a_position_list_is_a_game),
        cmocka_unit_test(a_tag_value_may_lack_its_quotes),
        cmocka_unit_test(tags_hold_names_in_any_script),
        cmocka_unit_test(games_end_at_results_tags_and_restarted_numbers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
