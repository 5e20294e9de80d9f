/* Fingerprints are stored in tables and records, so they may never change. */
#include "support/testing.h"

#include <string.h>
#include <xxhash.h>

typedef struct fingerprints {
    uint64_t all, value;
} fingerprints;

static fingerprints get_fingerprints(const char *game, const char *overrides)
{
    morris_rules *rules = load_rules(game, overrides);
    fingerprints result = {morris_rules_fingerprint(rules), morris_rules_value_fingerprint(rules)};
    morris_rules_free(rules);
    return result;
}

static void hashed_text_is_the_documented_one(void **state)
{
    (void)state;
    fingerprints actual =
        get_fingerprints("points: [a, b, c, d, e, f, g, h, i, j, k]\n"
                         "quiet_limit: 9\nrepetition: 0\nblocked: pass\non_line: remove\n"
                         "hand: {white: 4, black: 3}\nstart: {black: [k, a]}\n"
                         "edges: [[k, b, a]]\nlines: [[b, c], [b, c, d]]\n"
                         "own_lines: {white: [[k, j]], black: [[a, k]]}\n"
                         "bans: [{from: b, holding: [d, c]}, {to: c}, {during: moving, to: c},\n"
                         "       {during: placing, to: c}, {to: c, first_plies: 2},\n"
                         "       {during: placing, from: a}]\n",
                         nullptr);
    static const char canonical_text[] =
        "points: 11\nhand: 4 3\nblack start: 0 10\nedge: 0 1\nedge: 1 10\n"
        "black line: 0 10\nline: 1 2 3\nline: 1 2\nwhite line: 9 10\n"
        "ban: placing to 2\nban: moving to 2\nban: placing moving to 2\n"
        "ban: placing moving first_plies 2 to 2\n"
        "ban: moving from 1 holding 2 3\n"
        "on_line: remove\nblocked: pass\n"
        "repetition: 0\nquiet_limit: 9\n";
    assert_int_equal(actual.all, XXH3_64bits(canonical_text, strlen(canonical_text)));
    assert_int_equal(actual.value,
                     XXH3_64bits(canonical_text,
                                 (size_t)(strstr(canonical_text, "repetition") - canonical_text)));
}

/* Loads `definition` with `repetition: 0`, which must be the last row of `canonical_text`. */
static void assert_canonical_text(const char *definition, const char *canonical_text)
{
    fingerprints actual = get_fingerprints(definition, "repetition=0");
    size_t length = strlen(canonical_text);
    assert_int_equal(actual.all, XXH3_64bits(canonical_text, length));
    assert_int_equal(actual.value, XXH3_64bits(canonical_text, length - strlen("repetition: 0\n")));
}

static void extensions_are_hashed_before_the_draw_rules(void **state)
{
    (void)state;
    assert_canonical_text(
        "points: [a, b, c, d]\nhand: 3\nlosing_lines: [[c, d], [a, b]]\n"
        "gravity: [[d, c], [b, a], [b], [d, c]]\noverlines: ignore\n"
        "bans: [{to: a}, {to: a, side: black}, {to: a, side: white},\n"
        "       {to: a, opponent: [c]}, {to: a, empty: [b, d]}]\n",
        "points: 4\nhand: 3 3\nban: placing moving to 0 empty 1 3\n"
        "ban: placing moving to 0 opponent 2\n"
        "ban: placing moving to 0 side white\nban: placing moving to 0 side black\n"
        "ban: placing moving to 0\nlosing line: 0 1\nlosing line: 2 3\n"
        "gravity: 1\ngravity: 1 0\ngravity: 3 2\noverlines: ignore\nrepetition: 0\n");
    assert_canonical_text(
        "points: [a, b, c, d]\nhand: 3\nfirst_mover: first_line\nreuse_lines: no\n"
        "on_line: remove\nblocked: release\n"
        "captures: [{from: d, to: a, remove: [c]}, {to: b, remove: [c, a]}]\n",
        "points: 4\nhand: 3 3\ncapture: placing moving to 1 remove 0 2\n"
        "capture: moving from 3 to 0 remove 2\non_line: remove\nblocked: release\n"
        "reuse_lines: false\nfirst_mover: first_line\nrepetition: 0\n");
}

/* XXH3 hashes of canonical texts that a separate program built from the manual's description. */
static void shipped_games_keep_their_fingerprints(void **state)
{
    (void)state;
    static const struct {
        const char *game;
        uint64_t all;
    } pinned[] = {
        {"achi", 0x5ad6d5167999712eU},
        {"cham-gonu", 0x2927a51aff151a69U},
        {"cheng-san-qi", 0x386a306f26ce9268U},
        {"connect-four", 0x771e36899245707eU},
        {"da-san-qi", 0x6249da13e369d32dU},
        {"dara", 0x943be9947399705dU},
        {"dooz", 0x39fde10a074da0edU},
        {"el-filja", 0x99a5788c3db47907U},
        {"five-mens-morris", 0xda82430db2ff217fU},
        {"lasker-morris", 0x51d498a318f52a56U},
        {"misere-tic-tac-toe", 0x65b59b31172035bcU},
        {"morabaraba", 0x09d66f2c1b7ba106U},
        {"mu-torere", 0xbdd5a72f044fbdbfU},
        {"mul-mulan", 0xcb24d642bc7adb34U},
        {"nerenchi", 0x1da5b952da370174U},
        {"nine-holes", 0xf1ac87bbef1d28dbU},
        {"nine-mens-morris", 0xb877035c2ff17229U},
        {"one-time-mill", 0x5dd562d9b694ed89U},
        {"picaria", 0x752ab4840cc2c29eU},
        {"pong-hau-ki", 0x85998a4590d03ec7U},
        {"qubic", 0xb2003a54872dd4efU},
        {"rota", 0x9f3bd095fef0c04fU},
        {"shax", 0x7fd6daef1051bcc8U},
        {"shisima", 0xe7e64593ae552ff7U},
        {"six-mens-morris", 0x9ddd5c0be71a378fU},
        {"tant-fant", 0xbe892875d41be7ebU},
        {"tapatan", 0x7d15be52f8e0df2aU},
        {"teeko", 0x94c24ed6ba26938aU},
        {"tic-tac-toe", 0x6a33aa67b6298751U},
        {"tsoro-yematatu", 0xaf12f761464810c3U},
        {"twelve-mens-morris", 0x6ddea62b3c8e16bbU},
        {"umul-gonu", 0x5ac544f903256609U},
        {"yavalath", 0xaafd5af8a09c29e4U},
        {"zhi-qi", 0x3cbb240c57c3a00fU},
    };
    assert_int_equal(sizeof pinned / sizeof *pinned, morris_shipped_count());
    for (size_t i = 0; i < sizeof pinned / sizeof *pinned; i++)
        assert_int_equal(get_fingerprints(pinned[i].game, nullptr).all, pinned[i].all);
    assert_int_equal(get_fingerprints("morabaraba", nullptr).value, 0x5e78e03f6151d7afU);
}

static void labels_names_order_repeats_and_defaults_do_not_count(void **state)
{
    (void)state;
    fingerprints plain =
        get_fingerprints("{points: [a, b, c], edges: [[a, b, c]], lines: [[a, b], [b, c]],"
                         " hand: 2, bans: [{to: a}, {from: b}]}",
                         nullptr);
    fingerprints decorated =
        get_fingerprints("{name: n, title: t, description: d, aliases: [q], points: [r, s, t],"
                         " layout: {r: [0, 0], s: [5, 1], t: [2, 2]}, edges: [[t, s], [s, r, s]],"
                         " lines: [[t, s], [s, t]], own_lines: {white: [[r, s]], black: [[s, r]]},"
                         " hand: {white: 2, black: 2}, repetition: 3, on_line: win,"
                         " bans: [{from: s, during: moving}, {to: r}, {to: r, holding: []}]}",
                         nullptr);
    assert_int_equal(plain.all, decorated.all);
    assert_int_equal(plain.value, decorated.value);
}

static void every_option_counts_and_only_draw_rules_keep_the_values(void **state)
{
    (void)state;
    static const char *const changes[] = {"repetition=0",
                                          "quiet_limit=40",
                                          "quiet_limit_at=3",
                                          "",
                                          "on_line=win",
                                          "move_early=true",
                                          "placed_lines=ignore",
                                          "fly_at=4",
                                          "protect=never",
                                          "protect=always",
                                          "removals=per_line",
                                          "lose_below=4",
                                          "no_return=true",
                                          "blocked=pass",
                                          "blocked=draw",
                                          "full_board=blocked",
                                          "hand={white: 8}",
                                          "hand={black: 8}",
                                          "placed_lines=hand",
                                          "placed_lines=mark",
                                          "placed_lines=tally",
                                          "blocked=release",
                                          "full_board=remove_one",
                                          "full_board=remove_each",
                                          "overlines=ignore",
                                          "reuse_lines=false",
                                          "first_mover=last_placer",
                                          "first_mover=first_line"};
    constexpr size_t COUNT = sizeof changes / sizeof *changes;
    constexpr size_t SAME_VALUES = 4; /* The first four have the same exact values. */
    fingerprints actual[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        actual[i] = get_fingerprints("morris", changes[i]);
        for (size_t j = 0; j < i; j++) {
            assert_int_not_equal(actual[i].all, actual[j].all);
            assert_int_equal(actual[i].value == actual[j].value, i < SAME_VALUES);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashed_text_is_the_documented_one),
        cmocka_unit_test(extensions_are_hashed_before_the_draw_rules),
        cmocka_unit_test(shipped_games_keep_their_fingerprints),
        cmocka_unit_test(labels_names_order_repeats_and_defaults_do_not_count),
        cmocka_unit_test(every_option_counts_and_only_draw_rules_keep_the_values),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
