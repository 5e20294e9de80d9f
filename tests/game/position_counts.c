/* Counts of distinct positions. Those of Connect Four are from John Tromp and OEIS A212693. */
#include "game/asserts.h"

#include <stdlib.h>

constexpr int MAX_TURN_COUNT = 42;

typedef struct position_counter {
    uint64_t *hashes; /* An open-addressing set, in which 0 is an empty slot. */
    size_t slot_count;
    size_t counts[MAX_TURN_COUNT + 1]; /* Of distinct positions, by the number of turns played. */
} position_counter;

/* Returns false if `hash` was in the set. */
static bool insert_hash(position_counter *counter, uint64_t hash)
{
    size_t index = hash % counter->slot_count;
    while (counter->hashes[index] && counter->hashes[index] != hash)
        index = (index + 1) % counter->slot_count;
    bool is_new = !counter->hashes[index];
    counter->hashes[index] = hash;
    return is_new;
}

static void count_subtree(position_counter *counter, morris_game *game, int turn_count,
                          int max_turn_count)
{
    counter->counts[turn_count]++;
    morris_turn turns[9];
    size_t count = turn_count < max_turn_count ? morris_game_legal_turns(game, turns, 9) : 0;
    assert_in_range(count, 0, 9);
    for (size_t i = 0; i < count; i++) {
        if (!insert_hash(counter, morris_game_get_turn_hash(game, turns[i])))
            continue;
        assert_ok(morris_game_play_turn(game, turns[i]));
        count_subtree(counter, game, turn_count + 1, max_turn_count);
        assert_ok(morris_game_undo_turn(game));
    }
}

/* Counts the positions of the game `name` within `max_turn_count` turns of the start. */
static position_counter count_positions(const char *name, int max_turn_count)
{
    position_counter counter = {.slot_count = 1 << 22};
    counter.hashes = calloc(counter.slot_count, sizeof *counter.hashes);
    assert_non_null(counter.hashes);
    morris_game *game = make_game(name, nullptr, nullptr, nullptr);
    count_subtree(&counter, game, 0, max_turn_count);
    morris_game_free(game);
    free(counter.hashes);
    counter.hashes = nullptr;
    return counter;
}

static size_t count_reachable_positions(const char *name)
{
    position_counter counter = count_positions(name, MAX_TURN_COUNT);
    size_t total = 0;
    for (int i = 0; i <= MAX_TURN_COUNT; i++)
        total += counter.counts[i];
    return total;
}

static void the_standard_board_has_the_published_counts_by_turn(void **)
{
    static const size_t expected[] = {1,     7,     49,     238,    1120,   4263,
                                      16422, 54859, 184275, 558186, 1662623};
    position_counter counter = count_positions("connect-four", 10);
    for (int i = 0; i <= 10; i++)
        assert_int_equal(counter.counts[i], expected[i]);
}

static void small_boards_have_the_published_totals(void **)
{
    assert_int_equal(count_reachable_positions(
                         "{grid: {columns: 4, rows: 3, line_length: 4, gravity: true}, hand: 6}"),
                     12031);
    assert_int_equal(count_reachable_positions(
                         "{grid: {columns: 4, rows: 4, line_length: 4, gravity: true}, hand: 8}"),
                     161029);
}

/* Misere play changes who wins, but not which positions are final. */
static void misere_tic_tac_toe_has_the_positions_of_tic_tac_toe(void **)
{
    assert_int_equal(count_reachable_positions("misere-tic-tac-toe"), 5478);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_standard_board_has_the_published_counts_by_turn),
        cmocka_unit_test(small_boards_have_the_published_totals),
        cmocka_unit_test(misere_tic_tac_toe_has_the_positions_of_tic_tac_toe),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
