/* match.c: plays two players against each other, each opening once with either color. */
#include "player.h"

#include <morris/explore.h>

#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] =
    "usage: bench-match [OPTION...] GAME PLAYER PLAYER\n"
    "  --games N         an even number; 100\n"
    "  --set OVERRIDES   changes to the rules; quiet_limit=100\n"
    "  --opening TURNS   random turns that start each pair of games; 4\n"
    "  --drawn TABLES    keep only the openings that these tables call drawn\n"
    "  --won TABLES      or only those won for the side to move, which the first player takes\n"
    "  --positions FILE  or the positions that start its lines after the first, likewise\n"
    "  --max-turns N     count a game as drawn after this many turns\n"
    "  --seed N\n" PLAYER_HELP;

constexpr unsigned MAX_OPENING_ATTEMPTS = 100'000;

typedef struct match {
    unsigned game_count, opening_turns, max_turns;
    FILE *positions;
    const char *overrides, *directory;
    morris_value required_value;
    uint64_t seed;
    morris_tables *tables;
    player *players[2];
    unsigned results[3];   /* Losses, draws and wins of the first player. */
    double sum_of_squares; /* Of its score in each opening. */
    unsigned opening_count;
} match;

/* Opens a file of positions, and skips its header line. */
static FILE *open_positions(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file || fscanf(file, "%*[^\n]") == EOF)
        exit_with_error("cannot read %s", path);
    return file;
}

/* Returns false at the end of the file. A position ends at a tab or with its line. */
static bool read_position(FILE *file, morris_game *game)
{
    char text[1024];
    if (fscanf(file, " %1023[^\t\r\n]%*[^\n]", text) != 1)
        return false;
    morris_error *error = nullptr;
    check_status(morris_game_set_position(game, text, &error), &error);
    return true;
}

static void read_options(match *self, int argc, char **argv)
{
    static const struct option options[] = {{"games", required_argument, nullptr, 'g'},
                                            {"set", required_argument, nullptr, 'r'},
                                            {"opening", required_argument, nullptr, 'o'},
                                            {"drawn", required_argument, nullptr, 'd'},
                                            {"won", required_argument, nullptr, 'w'},
                                            {"positions", required_argument, nullptr, 'p'},
                                            {"max-turns", required_argument, nullptr, 'm'},
                                            {"seed", required_argument, nullptr, 's'},
                                            {0}};
    for (int option; (option = getopt_long(argc, argv, "", options, nullptr)) != -1;) {
        if (option == '?')
            exit_with_error("%s", USAGE);
        if (option == 'g')
            self->game_count = (unsigned)strtoul(optarg, nullptr, 10);
        if (option == 'r')
            self->overrides = optarg;
        if (option == 'o')
            self->opening_turns = (unsigned)strtoul(optarg, nullptr, 10);
        if (option == 'm')
            self->max_turns = (unsigned)strtoul(optarg, nullptr, 10);
        if (option == 'p')
            self->positions = open_positions(optarg);
        if (option == 's')
            self->seed = strtoull(optarg, nullptr, 10);
        if (option == 'd' || option == 'w') {
            self->directory = optarg;
            self->required_value = option == 'd' ? MORRIS_VALUE_DRAW : MORRIS_VALUE_WIN;
        }
    }
    if (argc - optind != 3 || !self->game_count)
        exit_with_error("%s", USAGE);
}

static void choose_opening(match *self, morris_game *game)
{
    for (unsigned attempt = 0; attempt < MAX_OPENING_ATTEMPTS; attempt++) {
        morris_game_reset(game);
        if (self->opening_turns)
            check_status(morris_game_play_random(game, &self->seed, self->opening_turns), nullptr);
        morris_value value = self->required_value;
        morris_error *error = nullptr;
        if (self->tables)
            check_status(morris_tables_probe(self->tables, game, &value, nullptr, &error), &error);
        if (value == self->required_value && morris_game_outcome(game) == MORRIS_OUTCOME_NONE)
            return;
    }
    exit_with_error("found no suitable opening");
}

/* The score, from 0 to 1, of the first player as `side`. */
static double play_game(match *self, const morris_game *opening, morris_side side)
{
    morris_game *game = nullptr;
    check_status(morris_game_copy(opening, &game), nullptr);
    uint64_t seed = 1 + (uint64_t)get_random_below(&self->seed, UINT32_MAX);
    for (unsigned turn = 0; turn < self->max_turns && !morris_game_outcome(game); turn++) {
        player *mover = self->players[morris_game_side(game) != side];
        check_status(morris_game_play_turn(game, choose_turn(mover, game, seed)), nullptr);
    }
    morris_outcome outcome = morris_game_outcome(game);
    morris_game_free(game);
    bool won = (outcome == MORRIS_OUTCOME_WHITE_WINS) == (side == MORRIS_WHITE);
    unsigned result =
        outcome == MORRIS_OUTCOME_DRAW || outcome == MORRIS_OUTCOME_NONE ? 1 : 2 * won;
    self->results[result]++;
    return result / 2.0;
}

static void play_match(match *self, morris_game *opening)
{
    bool is_paired = self->required_value != MORRIS_VALUE_WIN && !self->positions;
    for (unsigned played = 0; played < self->game_count; played += is_paired ? 2 : 1) {
        if (!self->positions)
            choose_opening(self, opening);
        else if (!read_position(self->positions, opening))
            return;
        morris_side side = morris_game_side(opening);
        double score = play_game(self, opening, side);
        if (is_paired)
            score = (score + play_game(self, opening, 1 - side)) / 2;
        self->sum_of_squares += score * score;
        self->opening_count++;
    }
}

/* The games of one opening are not independent, so the interval is taken over openings. */
static void print_result(const match *self)
{
    const unsigned *results = self->results;
    double score = (results[2] + results[1] / 2.0) / (results[0] + results[1] + results[2]);
    double variance = fmax(0, self->sum_of_squares / self->opening_count - score * score);
    printf("%u wins, %u draws, %u losses: %.1f%% +- %.1f (95%% confidence)\n", results[2],
           results[1], results[0], 100 * score, 196 * sqrt(variance / self->opening_count));
}

int main(int argc, char **argv)
{
    match self = {.game_count = 100,
                  .opening_turns = 4,
                  .max_turns = UINT_MAX,
                  .overrides = "quiet_limit=100",
                  .seed = 1};
    read_options(&self, argc, argv);
    morris_rules *rules = open_rules(argv[optind], self.overrides);
    self.tables = self.directory ? open_tables(rules, self.directory) : nullptr;
    for (int i = 0; i < 2; i++)
        self.players[i] = create_player(rules, argv[optind + 1 + i]);
    morris_game *opening = nullptr;
    check_status(morris_game_new(rules, MORRIS_WHITE, &opening), nullptr);
    play_match(&self, opening);
    print_result(&self);
    for (int i = 0; i < 2; i++) {
        print_player_usage(self.players[i]);
        free_player(self.players[i]);
    }
    if (self.positions)
        fclose(self.positions);
    morris_game_free(opening);
    morris_tables_free(self.tables);
    morris_rules_free(rules);
    return 0;
}
