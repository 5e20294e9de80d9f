/* The extension fields of position text, and Sanmill's FEN. */
#include "game/asserts.h"
#include "support/rng.h"

#include <stdio.h>

static void invalid_extension_state_is_rejected_with_its_cause(void **)
{
#define MEN "W...W.....W..W.....BB.BB "
    static const struct {
        const char *game, *text;
        uint32_t column;
        const char *message;
    } cases[] = {
        {"morris", "X....................... w 8 8", 1, "a7 holds a mark (X), which needs"},
        {"cham-gonu", "X...W.....W..W.....BB.BB w 0 0", 1, "no hand holds men"},
        {"connect-four", "W......................................... b 20 21", 1, "a6 holds a man"},
        {"misere-tic-tac-toe", "WWWBB.... w 2 3", 1, "already has a losing line"},
        {"morris", MEN "w 0 0 pass=1", 32, "pass needs rules with"},
        {"morris", MEN "w 0 0 captured=d2", 32, "captured needs rules with captures"},
        {"mul-mulan", MEN "w 0 0 captured=a7", 32, "without a man of Black"},
        {"mul-mulan", MEN "w 0 0 captured=d2,", 32, "separated by commas"},
        {"mul-mulan", MEN "w 0 0 captured=d2 owed=2", 32, "captured lists 1"},
        {"one-time-mill", MEN "w 0 0 used=WWW", 32, "24 points, but the position gives 3"},
        {"el-filja", MEN "w 0 0 white_removes=8", 32, "at most 7"},
        {"el-filja", MEN "w 0 0 black_removes=1", 32, "needs owed, white_removes or pass"},
        {"el-filja", MEN "w 0 0 owed=1 white_removes=1", 32, "owed contradicts white_removes"},
        {"el-filja", MEN "w 0 0 white_removes=1 pass=1", 32, "after a pass needs black_removes"},
        {"shax", MEN "w 0 0 white_removes=own", 32, "tally"},
        {"shax", MEN "w 0 0 release=1 pass=1", 32, "release contradicts"},
        {"shax", MEN "w 0 0 last_placing=1", 32, "last_placing needs owed"},
        {"shax", MEN "w 0 0 first_line=x", 32, "w or b"},
        {"shax", MEN "w 0 0 pas=1", 32, "release= or last_placing="},
        {"achi", "********/********/******** w p p 0 4 0 4", 1, "only for the board of Nine"},
        {"morris", "O*******/********/******** b p p 2 8 0 9", 34, "shows 1 men of White"},
        {"morris", "O*******/********/******** b p p 1 9 0 9", 36, "White has 10 men"},
        {"morris", "O*******/********/******** b p p 1 -8 0 9", 36, "found \"-8\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        morris_rules *rules = load_rules(cases[i].game, nullptr);
        morris_game *game = nullptr;
        morris_error *error = nullptr;
        assert_int_equal(morris_game_from_position(rules, cases[i].text, &game, &error),
                         MORRIS_E_NOTATION);
        assert_error(error, cases[i].column, cases[i].message);
        morris_rules_free(rules);
    }
}

/* A FEN lists d5 e5 e4 e3 d3 c3 c4 c5, then the middle ring from d6, then the outer from d7. */
static void fen_is_accepted_as_position_text(void **)
{
    static const struct {
        const char *game, *fen, *expected;
    } cases[] = {
        {"morris", "\xef\xbb\xbf ********/@*******/*******O w p p 1 8 1 8 0 0 0 0 0 0 0 0 2\r\n",
         "W...B................... w 8 8"},
        {"morris", "********/@******@/OO*****O w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes",
         "WWWBB................... w 6 7 owed=1"},
        {"cheng-san-qi", "********/@******X/OO*****O b p p 3 6 1 7 0 0 0 0 0 0 0 0 3",
         "WWWXB................... b 6 7"},
        {"cheng-san-qi", "@@@*****/@******X/OO*****O w p r 3 0 4 0 1 0 0 0 0 0 0 0 9",
         "WWWXB..BB...B........... w 0 0 owed=1 last_placing=1"},
        /* White has used d7, g7 and a7: nodes 16, 17 and 23, or squares 24, 25 and 31. */
        {"one-time-mill",
         "********/@*******/OO*****O b p p 3 6 1 7 0 0 -1 -1 -1 -1 36873221949095936 0 3 ids:nodes",
         "WWW.B................... b 6 7 used=WWW....................."},
        {"one-time-mill",
         "********/@*******/OO*****O b p p 3 6 1 7 0 0 0 0 0 0 9439544818968559616 0 3",
         "WWW.B................... b 6 7 used=WWW....................."},
        {"el-filja", "@@*@@***/O*******/OO*****O w m r 4 0 4 0 2 1 0 0 0 0 0 0 13",
         "WWW.W..BB.......BB...... w 0 0 white_removes=2 black_removes=1"},
        {"el-filja", "@@*@@***/OO******/OO****** w m r 4 0 4 0 -1 -1 0 0 0 0 0 0 13",
         ".WW.WW.BB.......BB...... w 0 0 white_removes=own black_removes=own"},
        {"mul-mulan",
         "@@O@@***/********/OO****** w m r 3 0 4 0 2 0 -1 -1 -1 -1 0 0 13 ids:nodes i:w-2-1.3|b-0-",
         ".WW....BB...W...BB...... w 0 0 owed=2 captured=e5,e3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        morris_game *game = make_game(cases[i].game, nullptr, cases[i].fen, nullptr);
        assert_string_equal(get_position_text(game), cases[i].expected);
        morris_game_free(game);
    }
}

/* Appends each field, with a probability of one in five, to the board and hands of `game`. */
static void write_random_fields(const morris_game *game, rng_state *rng, char *text, size_t size)
{
    static const char *const fields[] = {
        "owed=1",          "owed=2",          "white_removes=1",   "white_removes=3",
        "black_removes=1", "black_removes=2", "white_removes=own", "black_removes=own",
        "pass=1",          "release=1",       "first_line=b",      "last_placing=1"};
    const char *position = get_position_text(game);
    size_t length =
        (size_t)snprintf(text, size, "%.26s %u %u", position, morris_game_hand(game, MORRIS_WHITE),
                         morris_game_hand(game, MORRIS_BLACK));
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (rng_get_bool_one_in(rng, 5))
            length += (size_t)snprintf(text + length, size - length, " %s", fields[i]);
}

/* Set-up positions can combine fields in ways that play cannot. */
static void play_from_any_accepted_fields_round_trips(void **)
{
    static const char *const overrides[] = {
        "placed_lines=tally, protect=always", "placed_lines=tally, full_board=remove_each",
        "placed_lines=mark", "placed_lines=hand, full_board=remove_one, protect=always"};
    rng_state rng = {1};
    int accepted_count = 0;
    for (size_t i = 0; i < sizeof overrides / sizeof *overrides; i++) {
        morris_game *source = make_game("shax", overrides[i], nullptr, nullptr);
        morris_game *game = make_game("shax", overrides[i], nullptr, nullptr);
        for (uint64_t trial = 0, seed = i; trial < 5000; trial++) {
            morris_game_reset(source);
            assert_ok(morris_game_play_random(source, &seed, 20 + trial % 8));
            char text[256];
            write_random_fields(source, &rng, text, sizeof text);
            if (morris_game_set_position(game, text, nullptr))
                continue;
            accepted_count++;
            assert_round_trips(game);
            for (int step = 0; step < 8 && !morris_game_outcome(game); step++) {
                assert_ok(morris_game_play_step(game, morris_game_random_step(game, &seed)));
                assert_round_trips(game);
            }
        }
        morris_game_free(game);
        morris_game_free(source);
    }
    assert_in_range(accepted_count, 2000, 18000);
}

/* Computed outside the library, by the formula in docs/playing.md. */
static void hashes_of_extension_state_never_change(void **)
{
    morris_game *game = make_game("morris", "placed_lines=mark, reuse_lines=false, blocked=release",
                                  "WWWXB................... b 6 7 used=WWW..................... "
                                  "release=1",
                                  nullptr);
    assert_int_equal(morris_game_hash(game), 0x7425e8ff3db38428U);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invalid_extension_state_is_rejected_with_its_cause),
        cmocka_unit_test(fen_is_accepted_as_position_text),
        cmocka_unit_test(play_from_any_accepted_fields_round_trips),
        cmocka_unit_test(hashes_of_extension_state_never_change),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
