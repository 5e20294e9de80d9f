/* Reviews. The tic-tac-toe values are well known: against the center, only a corner draws. */
#include "support/testing.h"

#include <string.h>

#define TIC_TAC_TOE "[Variant \"Tic-tac-toe\"]"

static morris_record *read_record(const char *text)
{
    morris_rules *rules = load_rules("morris", nullptr);
    morris_record *record = nullptr;
    assert_ok(morris_record_parse(rules, text, strlen(text), &record, nullptr));
    morris_rules_free(rules);
    return record;
}

/* This and get_pgn() return a static buffer. */
static const char *get_comment(const morris_record *record, size_t turn_index)
{
    static char text[256];
    morris_record_comment(record, turn_index, text, sizeof text);
    return text;
}

static const char *get_pgn(const morris_record *record)
{
    static char text[2048];
    morris_record_pgn(record, text, sizeof text);
    return text;
}

static morris_status review_record(morris_record *record, const char *game,
                                   morris_progress_fn progress, void *context)
{
    morris_rules *rules = load_rules(game, nullptr);
    morris_engine *engine = nullptr;
    assert_ok(morris_engine_new(rules, nullptr, &engine, nullptr));
    morris_search_options options = {.struct_size = sizeof options, .nodes = 20000};
    morris_status status =
        morris_record_review(record, engine, &options, progress, context, nullptr);
    morris_engine_free(engine);
    morris_rules_free(rules);
    return status;
}

static void assert_has_prefix(const char *text, const char *prefix)
{
    if (strncmp(text, prefix, strlen(prefix)) != 0)
        fail_msg("\"%s\" does not start with \"%s\"", text, prefix);
}

static void a_solved_game_is_annotated_exactly(void **state)
{
    (void)state;
    /* The edge loses; the opposite edge then throws the win away. */
    morris_record *record = read_record(TIC_TAC_TOE "b2 b3 b1 a1");
    assert_ok(review_record(record, "tic-tac-toe", nullptr, nullptr));
    static const morris_mark marks[] = {MORRIS_MARK_NONE, MORRIS_MARK_BLUNDER, MORRIS_MARK_MISTAKE,
                                        MORRIS_MARK_NONE};
    for (size_t turn = 0; turn < 4; turn++) {
        assert_int_equal(morris_record_mark(record, turn), marks[turn]);
        assert_int_equal(*get_comment(record, turn) != '\0', marks[turn] != MORRIS_MARK_NONE);
    }
    const char *comment = get_comment(record, 1);
    assert_has_prefix(comment, "Exact: b3 loses in 6; ");
    const char *better = strchr(comment, ';') + 2;
    assert_true(strchr("ac", better[0]) && strchr("13", better[1]));
    assert_string_equal(better + 2, " draws.");
    assert_has_prefix(get_comment(record, 2), "Exact: b1 draws; ");
    morris_record_free(record);
}

static void an_unproved_mark_is_labeled_as_an_estimate(void **state)
{
    (void)state;
    /* White can close a mill on d5 and so stop Black's, but lets Black have it. */
    morris_record *record = read_record("c5 d7 e5 d6 a1");
    assert_ok(review_record(record, "morris", nullptr, nullptr));
    assert_int_not_equal(morris_record_mark(record, 4), MORRIS_MARK_NONE);
    assert_has_prefix(get_comment(record, 4), "Estimate: a1 scores ");
    assert_non_null(strstr(get_comment(record, 4), "; d5x"));
    morris_record_free(record);
}

static void existing_annotations_survive_and_a_second_review_adds_nothing(void **state)
{
    (void)state;
    morris_record *record = read_record(TIC_TAC_TOE "b2! b3!? {My idea.} (1... a1)");
    assert_ok(review_record(record, "tic-tac-toe", nullptr, nullptr));
    assert_int_equal(morris_record_mark(record, 0), MORRIS_MARK_GOOD);
    assert_has_prefix(get_comment(record, 1), "My idea. Exact: b3 loses");
    assert_non_null(strstr(get_comment(record, 1), "It was marked !?"));
    assert_non_null(strstr(get_pgn(record), "(1... a1)"));
    size_t length = morris_record_pgn(record, nullptr, 0);
    assert_ok(review_record(record, "tic-tac-toe", nullptr, nullptr));
    assert_int_equal(morris_record_pgn(record, nullptr, 0), length);
    morris_record_free(record);
}

/* The seventh turn lets Black claim a threefold repetition. */
static void a_turn_that_allows_a_repetition_is_an_exact_mistake(void **state)
{
    (void)state;
    morris_record *record =
        read_record("[Variant \"Tapatan\"] 1. c1 b2 2. a3 b1 3. c2 a2 4. c2-c3 a2-a1 "
                    "5. c3-c2 a1-a2 6. c2-c3 a2-a1 7. c3-c2 a1-a2 1/2-1/2");
    assert_ok(review_record(record, "tapatan", nullptr, nullptr));
    assert_int_equal(morris_record_mark(record, 12), MORRIS_MARK_MISTAKE);
    assert_has_prefix(get_comment(record, 12), "Exact: c3-c2 draws; ");
    assert_non_null(strstr(get_comment(record, 12), " wins in 5."));
    morris_record_free(record);
}

static void assert_evaluations(const char *text, const int32_t *expected, size_t count)
{
    morris_record *record = read_record(text);
    morris_engine *engine = nullptr;
    assert_ok(morris_engine_new(morris_game_rules(morris_record_game(record)), nullptr, &engine,
                                nullptr));
    assert_ok(morris_record_evaluate_turns(record, engine, nullptr, nullptr, nullptr, nullptr));
    for (size_t depth = 0; depth < count; depth++)
        assert_int_equal(morris_node_get_evaluation(record, morris_record_get_node(record, depth)),
                         expected[depth]);
    assert_int_equal(morris_record_mark(record, 1), MORRIS_MARK_BLUNDER);
    morris_engine_free(engine);
    morris_record_free(record);
}

static void evaluations_are_stored_for_white_on_every_node(void **state)
{
    (void)state;
    constexpr int32_t WIN = MORRIS_SCORE_WIN;
    /* Black's edge loses to a fork, and c3 then ignores the threat on c1. */
    const int32_t scores[] = {0, 0, WIN - 5, WIN - 4, WIN - 1, WIN};
    assert_evaluations(TIC_TAC_TOE "b2 b3 a3 c3 c1", scores, 6);
    assert_evaluations(TIC_TAC_TOE "b2 b3 a3 0-1", scores, 4); /* White resigns a won game. */
}

static bool stop_at_third_turn(void *context, uint64_t done, uint64_t total)
{
    *(uint64_t *)context = total;
    return done < 2;
}

static void a_review_that_fails_changes_nothing(void **state)
{
    (void)state;
    morris_record *record = read_record(TIC_TAC_TOE "b2 b3 b1 a1");
    uint64_t total = 0;
    assert_int_equal(review_record(record, "tic-tac-toe", stop_at_third_turn, &total),
                     MORRIS_E_CANCELLED);
    assert_int_equal(total, 4);
    assert_int_equal(review_record(record, "achi", nullptr, nullptr), MORRIS_E_MISMATCH);
    assert_non_null(strstr(get_pgn(record), "\n1. b2 b3 2. b1 a1 *"));
    morris_record_free(record);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solved_game_is_annotated_exactly),
        cmocka_unit_test(an_unproved_mark_is_labeled_as_an_estimate),
        cmocka_unit_test(existing_annotations_survive_and_a_second_review_adds_nothing),
        cmocka_unit_test(a_turn_that_allows_a_repetition_is_an_exact_mistake),
        cmocka_unit_test(evaluations_are_stored_for_white_on_every_node),
        cmocka_unit_test(a_review_that_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
