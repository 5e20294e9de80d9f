/* Variations are parsed into the tree, or else kept as text with a warning. */
#include "record_helpers.h"

#include <stdlib.h>
#include <string.h>

static void assert_rewritten(const char *text, const char *movetext, const char *warning)
{
    morris_record *record = parse_record(text);
    assert_string_equal(get_movetext(record), movetext);
    if (*warning ? !strstr(get_warnings(record), warning) : *get_warnings(record))
        fail_msg("\"%s\" gave the warnings \"%s\"", text, get_warnings(record));
    morris_record_free(round_trip_record(record));
    morris_record_free(record);
}

static void variations_are_normalized(void **)
{
    assert_rewritten("d6 (F4, G4 (b4 a4) d2) f4",
                     "1. d6 (1. f4 g4 (1... b4 2. a4) 2. d2) 1... f4 *", "");
    assert_rewritten("d6 ({Or} f4! $14 {good}) {main}", "1. d6 {main} ({Or} 1. f4! $14 {good}) *",
                     "");
    assert_rewritten("d6 (d6 f4) (d6)", "1. d6 (1. d6 f4) (1. d6) *", "");
    assert_rewritten("d6 (f4 ; why (not\n1-0)", "1. d6 (1. f4 {why (not 1-0}) *", "");
    assert_rewritten("a7 b6 d7 d6 g7 (g7 (a1) xd6) xb6 (g7)",
                     "1. a7 b6 2. d7 d6 3. g7xb6 (3. g7xd6) (3. a1) (3. g7) *", "");
    assert_rewritten("[Site \"PlayOK\"] 1. 5 (1. 1 2) 13", "1. d6 (1. a7 d7) 1... e4 *", "");
}

static void an_invalid_variation_is_kept_as_text(void **)
{
    assert_rewritten("1. d6 f4 2. d2 (2. d6 zz9) b4", "1. d6 f4 2. d2 (2. d6 zz9) 2... b4 *",
                     "line 1, column 20: game 1: d6 is not legal");
    assert_rewritten("d6 {\u00e9}\r\n(f4\r\n {\u00e9} zz9)", "1. d6 {\u00e9} (f4\n {\u00e9} zz9) *",
                     "line 3, column 6: game 1: the board has no point \"zz9\"");
    assert_rewritten("d6 (weak) (F4) (time?)", "1. d6 (weak) (1. f4) (time?) *", "column 5:");
    assert_rewritten("d6 () ({only}) ((f4))", "1. d6 () ({only}) ((f4)) *", "has no turn");
    assert_rewritten("1. d6 f4 (2. b4)", "1. d6 f4 (2. b4) *", "numbers the next turn");
    assert_rewritten("d6 (f4\n% (\n))", "1. d6 (f4\n% (\n)) *", "line 2, column 1");
}

static void only_the_innermost_invalid_variation_is_text(void **)
{
    assert_rewritten("d6 (F4 G4 (F4) B4)", "1. d6 (1. f4 g4 (F4) 2. b4) *", "column 12:");
    assert_rewritten("d6 (F4 G4 (F4) (B4) ZZ) (A1)", "1. d6 (F4 G4 (F4) (B4) ZZ) (1. a1) *", "ZZ");
}

static void a_warning_has_the_details_of_an_error(void **)
{
    morris_record *original = parse_record("d6 f4\n(d6)");
    morris_record *record = nullptr;
    assert_ok(morris_record_copy(original, &record));
    morris_record_free(original);
    const morris_error *warning = morris_record_get_warning(record, 0);
    assert_int_equal(morris_error_status(warning), MORRIS_E_ILLEGAL);
    assert_int_equal(morris_error_line(warning), 2);
    assert_int_equal(morris_error_column(warning), 2);
    assert_string_equal(morris_error_token(warning), "d6");
    assert_int_equal(morris_error_refusal(warning), MORRIS_REFUSAL_OCCUPIED);
    assert_null(morris_record_get_warning(record, 1));
    morris_record_free(record);
}

static void unchecked_text_survives_edits_beside_it(void **)
{
    morris_record *record = parse_record("d6 (z1) (F4) (z2) g4");
    char text[64];
    morris_record_variations(record, 0, text, sizeof text);
    assert_string_equal(text, "(z1) (F4) (z2)");
    assert_ok(morris_node_delete_variation(record, morris_record_get_node(record, 1)));
    assert_string_equal(get_movetext(record), "1. f4 (z1) (z2) *");
    morris_record_variations(record, 0, text, sizeof text);
    assert_string_equal(text, "(z1) (z2)");
    morris_record_free(record);
}

/* Parses `prefix`, `count` times `opening` and as many times `closing`, and checks that writing and
 * parsing that again gives the same text, in lines that PGN allows. */
static morris_record *parse_repeated(const char *prefix, const char *opening, const char *closing,
                                     size_t count)
{
    char *text = malloc(strlen(prefix) + count * (strlen(opening) + strlen(closing)) + 1);
    char *cursor = stpcpy(text, prefix);
    for (size_t i = 0; i < 2 * count; i++)
        cursor = stpcpy(cursor, i < count ? opening : closing);
    morris_record *record = parse_record(text);
    free(text);
    morris_record_free(round_trip_record(record));
    for (const char *line = get_pgn(record); *line; line = strchr(line, '\n') + 1)
        assert_true(strchr(line, '\n') - line < 256);
    return record;
}

static void depth_and_width_have_no_limit(void **)
{
    constexpr size_t COUNT = 10000;
    morris_record *record =
        parse_repeated("[Overrides \"repetition=0\"][FEN \"W.W..B..B.....B....B.W.W w 0 0\"] a7-d7",
                       " (a7-a4 f6-f4 a4-a7 f4-f6 a7-d7", ")", COUNT);
    morris_node node = MORRIS_NODE_ROOT;
    morris_node children[2];
    for (size_t count; (count = morris_node_get_children(record, node, children, 2));)
        node = children[count - 1];
    assert_int_equal(morris_node_get_depth(record, node), 4 * COUNT + 1);
    assert_ok(morris_node_promote_variation(record, node));
    assert_int_equal(morris_record_turns(record, nullptr, 0), 4 * COUNT + 1);
    assert_ok(morris_node_delete_variation(record, morris_record_get_node(record, 1)));
    assert_string_equal(get_movetext(record), "1. a7-d7 *");
    morris_record_free(record);

    record = parse_repeated("d6", " (f4)", "", COUNT);
    assert_int_equal(morris_node_get_children(record, MORRIS_NODE_ROOT, nullptr, 0), COUNT + 1);
    morris_record_free(record);

    record = parse_repeated("d6", " (f4", " z9)", COUNT);
    assert_int_equal(morris_node_get_children(record, MORRIS_NODE_ROOT, nullptr, 0), 1);
    assert_non_null(morris_record_get_warning(record, 99));
    assert_null(morris_record_get_warning(record, 100));
    morris_record_free(record);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variations_are_normalized),
        cmocka_unit_test(an_invalid_variation_is_kept_as_text),
        cmocka_unit_test(only_the_innermost_invalid_variation_is_text),
        cmocka_unit_test(a_warning_has_the_details_of_an_error),
        cmocka_unit_test(unchecked_text_survives_edits_beside_it),
        cmocka_unit_test(depth_and_width_have_no_limit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
