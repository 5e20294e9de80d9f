/* Tags, marks, comments and variations, read and set. */
#include "record_helpers.h"
#include "support/rng.h"

#include <string.h>

static void annotations_belong_to_their_turn(void **)
{
    morris_record *record = parse_record(
        "[Round \"1\"] {Intro} 1. a7!? $14 {one} {two} (1. d6 {)} (1. f4) b4) {three}\n"
        "1... b6 $4 ; to the end {\r\n2. d7 d6 3. g7 {mill} xb6!(3. g7xd6) () *");
    assert_int_equal(morris_record_mark(record, 0), MORRIS_MARK_INTERESTING);
    assert_int_equal(morris_record_mark(record, 1), MORRIS_MARK_BLUNDER);
    assert_int_equal(morris_record_mark(record, 2), MORRIS_MARK_NONE);
    assert_int_equal(morris_record_mark(record, 4), MORRIS_MARK_GOOD);
    assert_string_equal(get_comment(record, 0), "one two three");
    assert_string_equal(get_comment(record, 1), "to the end {");
    char variations[64];
    morris_record_variations(record, 0, variations, sizeof variations);
    assert_string_equal(variations, "(1. d6 {)} (1. f4) b4)");
    assert_string_equal(
        get_movetext(record),
        "{Intro} 1. a7!? $14 {one two three} (1. d6 {)} 1... b4) (1. f4) 1... b6??\n"
        "{to the end {} 2. d7 d6 3. g7xb6! {mill} (3. g7xd6) () *");
    morris_record_free(round_trip_record(record));
    morris_record_free(record);
}

static void marks_and_comments_can_be_set_and_cleared(void **)
{
    morris_record *record = parse_record("d6? {weak} f4");
    assert_ok(morris_record_set_mark(record, 0, MORRIS_MARK_NONE));
    assert_ok(morris_record_set_comment(record, 0, nullptr));
    assert_ok(morris_record_set_mark(record, 1, MORRIS_MARK_DUBIOUS));
    assert_ok(morris_record_set_comment(record, 1, "  Too early.\r\n"));
    assert_ok(morris_record_set_intro(record, "Blitz"));
    assert_int_equal(morris_record_set_mark(record, 2, MORRIS_MARK_GOOD), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_record_set_mark(record, 0, 7), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_record_set_comment(record, 2, "late"), MORRIS_E_ARGUMENT);
    assert_string_equal(get_movetext(record), "{Blitz} 1. d6 f4?! {Too early.} *");
    morris_record_free(record);
}

static void tags_can_be_set_unless_the_game_decides_them(void **)
{
    morris_record *record = parse_record("[Clock \"5+0\"][Site \"Ribe\"] d6");
    assert_ok(morris_record_set_tag(record, "CLOCK", "3+2", nullptr));
    assert_ok(morris_record_set_tag(record, "Site", nullptr, nullptr));
    assert_ok(morris_record_set_tag(record, "white", "Ada", nullptr));
    static const char *const refused[][2] = {
        {"Result", "1-0"}, {"fen", "x"},  {"Variant", nullptr}, {"My tag", "x"},
        {"", "x"},         {"A\"]", "x"}, {"White", "a\nb"},    {nullptr, "nameless"}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_int_equal(morris_record_set_tag(record, refused[i][0], refused[i][1], nullptr),
                         MORRIS_E_ARGUMENT);

    char name[16];
    assert_int_equal(morris_record_tag_count(record), 2);
    morris_record_tag_name(record, 1, name, sizeof name);
    assert_string_equal(name, "White");
    assert_int_equal(morris_record_tag_name(record, 2, name, sizeof name), 0);
    assert_string_equal(get_tag(record, "Clock"), "3+2");
    assert_string_equal(get_tag(record, "White"), "Ada");
    morris_record_free(record);
}

/* Text made of PGN's special characters, between two letters. */
static void generate_pgn_like_text(rng_state *rng, char *text, bool one_line)
{
    static const char *const fragments[] = {
        "{",    "}",  "(",   ")",   ";",  "\"", "\\", "]",  "\"]",           "[Event \"x\"]",
        "%",    "#",  " ",   "1-0", "d6", "$1", "*",  "\t", "\xe2\x80\x9d]", "\xc3\xa9",
        "\xff", "\n", "\n\n"};
    char *cursor = stpcpy(text, rng_get_bool_one_in(rng, 2) ? "a" : "}");
    for (int count = rng_get_int_between(rng, 0, 8); count; count--)
        cursor = stpcpy(cursor, fragments[rng_get_int_between(rng, 0, one_line ? 20 : 22)]);
    stpcpy(cursor, rng_get_bool_one_in(rng, 2) ? "z" : "\\");
}

static void users_text_stays_text(void **)
{
    rng_state rng = {3};
    morris_record *record = parse_record("d6 f4 (1... g4) b4");
    for (int round = 0; round < 1500; round++) {
        char texts[4][160];
        for (int i = 0; i < 4; i++)
            generate_pgn_like_text(&rng, texts[i], i == 0);
        assert_ok(morris_record_set_tag(record, "White", texts[0], nullptr));
        assert_ok(morris_record_set_intro(record, texts[1]));
        assert_ok(morris_record_set_comment(record, 1, texts[2]));
        assert_ok(morris_record_set_comment(record, 2, texts[3]));
        morris_record *again = round_trip_record(record);
        assert_string_equal(get_tag(again, "White"), texts[0]);
        assert_string_equal(get_intro(again), texts[1]);
        assert_string_equal(get_comment(again, 1), texts[2]);
        assert_string_equal(get_comment(again, 2), texts[3]);
        morris_record_free(again);
    }
    morris_record_free(record);
}

static void playing_on_keeps_the_annotations_that_still_apply(void **)
{
    morris_record *record = parse_record("[White \"Ada\"] {Intro} d6! f4 {stays} b4? {goes} 0-1");
    morris_record *copy = nullptr;
    morris_game *game = nullptr;
    assert_ok(morris_record_copy(record, &copy));
    assert_int_equal(morris_record_game_at(record, 4, &game), MORRIS_E_ARGUMENT);
    assert_ok(morris_record_game_at(record, 2, &game));
    assert_ok(morris_game_play(game, "d2 a1", nullptr));
    assert_ok(morris_record_set_game(record, game));
    assert_string_equal(get_movetext(record), "{Intro} 1. d6! f4 {stays} 2. d2 a1 *");
    assert_string_equal(get_tag(record, "White"), "Ada");
    assert_string_equal(get_tag(record, "Result"), "*");
    assert_string_equal(get_movetext(copy), "{Intro} 1. d6! f4 {stays} 2. b4? {goes} 0-1");
    morris_game_free(game);

    game = make_game("lasker-morris", nullptr, nullptr, "d6");
    assert_ok(morris_record_set_game(record, game));
    assert_string_equal(get_movetext(record), "{Intro} 1. d6 *");
    assert_string_equal(get_tag(record, "Variant"), "Lasker Morris");
    morris_game_free(game);
    morris_record_free(copy);
    morris_record_free(record);
}

static void an_unfinished_turn_keeps_its_comment_when_finished(void **)
{
    morris_record *record = parse_record("a7 b6 d7 d6 g7 {Which one?}");
    morris_game *game = nullptr;
    assert_int_equal(morris_record_turns(record, nullptr, 0), 5);
    assert_ok(morris_game_copy(morris_record_game(record), &game));
    assert_ok(morris_game_play(game, "xd6", nullptr));
    assert_ok(morris_record_set_game(record, game));
    assert_string_equal(get_movetext(record), "1. a7 b6 2. d7 d6 3. g7xd6 {Which one?} *");
    morris_game_free(game);
    morris_record_free(record);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(annotations_belong_to_their_turn),
        cmocka_unit_test(marks_and_comments_can_be_set_and_cleared),
        cmocka_unit_test(tags_can_be_set_unless_the_game_decides_them),
        cmocka_unit_test(users_text_stays_text),
        cmocka_unit_test(playing_on_keeps_the_annotations_that_still_apply),
        cmocka_unit_test(an_unfinished_turn_keeps_its_comment_when_finished),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
