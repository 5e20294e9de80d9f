/* errors.c: measures how often a player's turn loses the exact value of a position. */
#include "player.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: bench-errors GAME FILE PLAYER\n"
    "FILE is as bench-choices writes it: a heading, then on each line a position, its value and\n"
    "the turns that keep the value, separated by tabs.\n" PLAYER_HELP;

typedef struct error_counts {
    unsigned positions, errors;
} error_counts;

static bool is_listed(const morris_rules *rules, morris_turn turn, char *list)
{
    for (char *word = strtok(list, " "); word; word = strtok(nullptr, " ")) {
        morris_turn listed = MORRIS_TURN_NONE;
        morris_error *error = nullptr;
        check_status(morris_turn_parse(rules, word, &listed, &error), &error);
        if (listed == turn)
            return true;
    }
    return false;
}

static void test_position(const morris_rules *rules, player *tested_player, char *line,
                          error_counts *by_phase)
{
    const char *position = strsep(&line, "\t");
    strsep(&line, "\t");
    if (!line)
        exit_with_error("expected three columns: %s", position);
    morris_game *game = nullptr;
    morris_error *error = nullptr;
    check_status(morris_game_from_position(rules, position, &game, &error), &error);
    bool is_error = !is_listed(rules, choose_turn(tested_player, game, 0), strsep(&line, "\r\n"));
    error_counts *counts[] = {by_phase, by_phase + morris_game_phase(game, morris_game_side(game))};
    for (size_t i = 0; i < 2; i++) {
        counts[i]->positions++;
        counts[i]->errors += is_error;
    }
    morris_game_free(game);
}

static void print_error_rate(const char *name, error_counts counts)
{
    if (!counts.positions)
        return;
    double rate = (double)counts.errors / counts.positions;
    printf("%-8s %5u errors in %5u positions: %5.2f%% +- %.2f\n", name, counts.errors,
           counts.positions, 100 * rate, 196 * sqrt(rate * (1 - rate) / counts.positions));
}

int main(int argc, char **argv)
{
    if (argc != 4)
        exit_with_error("%s", USAGE);
    morris_rules *rules = open_rules(argv[1], nullptr);
    FILE *file = fopen(argv[2], "r");
    if (!file)
        exit_with_error("cannot open %s", argv[2]);
    player *tested_player = create_player(rules, argv[3]);
    error_counts by_phase[MORRIS_PHASE_FLYING + 1] = {{0}};
    char *line = nullptr;
    size_t size = 0;
    for (bool is_header = true; getline(&line, &size, file) >= 0; is_header = false)
        if (!is_header)
            test_position(rules, tested_player, line, by_phase);

    static const char *const names[] = {"all", "placing", "moving", "flying"};
    for (size_t phase = 0; phase <= MORRIS_PHASE_FLYING; phase++)
        print_error_rate(names[phase], by_phase[phase]);
    print_player_usage(tested_player);
    free(line);
    fclose(file);
    free_player(tested_player);
    morris_rules_free(rules);
    return 0;
}
