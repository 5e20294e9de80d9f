/* choices.c: writes test positions for bench-errors, those in which some turns keep the value and
 * some do not. They come from games of a weak engine that sometimes plays at random. */
#include "player.h"

#include <morris/explore.h>

#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] = "usage: bench-choices GAME TABLES COUNT SEED\n"
                            "TABLES is a directory, or 'solve' to solve the game in memory.";

constexpr size_t RANDOM_OPENING_TURNS = 3;
constexpr uint32_t RANDOM_ONE_IN = 12;
constexpr uint32_t SAMPLED_ONE_IN = 6;
constexpr size_t MAX_GAME_TURNS = 70;

static bool print_if_choice(const morris_tables *tables, const morris_game *game)
{
    turn_values probed = probe_turn_values(tables, game);
    size_t preserving_count = 0;
    for (size_t i = 0; i < probed.count; i++)
        preserving_count += probed.values[i] == probed.best;
    if (preserving_count < probed.count) {
        char text[512];
        morris_game_position(game, text, sizeof text);
        printf("%s\t%s", text, probed.best == MORRIS_VALUE_WIN ? "win" : "draw");
        for (size_t i = 0, printed = 0; i < probed.count; i++) {
            morris_turn_text(morris_game_rules(game), probed.turns[i], text, sizeof text);
            if (probed.values[i] == probed.best)
                printf("%c%s", printed++ ? ' ' : '\t', text);
        }
        putchar('\n');
    }
    free_turn_values(&probed);
    return preserving_count < probed.count;
}

int main(int argc, char **argv)
{
    if (argc != 5)
        exit_with_error("%s", USAGE);
    morris_rules *rules = open_rules(argv[1], nullptr);
    morris_tables *tables = open_tables(rules, argv[2]);
    player *mover = create_player(rules, "engine,general,nodes=1000");
    uint64_t remaining = strtoull(argv[3], nullptr, 10), seed = strtoull(argv[4], nullptr, 10);
    morris_game *game = nullptr;
    check_status(morris_game_new(rules, MORRIS_WHITE, &game), nullptr);
    puts("position\tvalue\tturns_that_keep_it");
    while (remaining) {
        size_t played = morris_game_played_turns(game, nullptr, 0);
        if (played == MAX_GAME_TURNS || morris_game_outcome(game) != MORRIS_OUTCOME_NONE) {
            morris_game_reset(game);
            continue;
        }
        /* Probed without its history, as bench-errors will see it. */
        if (played >= RANDOM_OPENING_TURNS && get_random_below(&seed, SAMPLED_ONE_IN) == 0) {
            char text[512];
            morris_game *without_history = nullptr;
            morris_game_position(game, text, sizeof text);
            check_status(morris_game_from_position(rules, text, &without_history, nullptr),
                         nullptr);
            remaining -= print_if_choice(tables, without_history);
            morris_game_free(without_history);
        }
        bool is_random =
            played < RANDOM_OPENING_TURNS || get_random_below(&seed, RANDOM_ONE_IN) == 0;
        morris_turn turn =
            is_random ? morris_game_random_turn(game, &seed) : choose_turn(mover, game, seed);
        check_status(morris_game_play_turn(game, turn), nullptr);
    }
    morris_game_free(game);
    free_player(mover);
    morris_tables_free(tables);
    morris_rules_free(rules);
    return 0;
}
