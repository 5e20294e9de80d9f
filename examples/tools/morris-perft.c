/* morris-perft: counts the sequences of turns of a given length, to compare move generators. */
#include "cli.h"

#include <getopt.h>

static const char program[] = "morris-perft";
static const char usage[] =
    "usage: morris-perft [OPTION...] GAME DEPTH [POSITION]\n"
    "Counts the sequences of DEPTH turns. GAME is a shipped game or a definition file.\n"
    "\n"
    "  -s, --set KEY=VALUE  override a rule, such as removals=per_line\n"
    "  -d, --divide         first list the count below each turn\n"
    "  -p, --play-leaves    play the last turns too, instead of only counting them\n"
    "  -h, --help           show this text\n";

/* Prints `turn` and the number of sequences of `depth` turns that start with it. */
static morris_status print_turn_count(morris_game *game, morris_turn turn, uint32_t depth,
                                      const morris_perft_options *options)
{
    uint64_t count = 0;
    morris_status status = morris_game_play_turn(game, turn);
    if (status)
        return status;
    status = morris_game_perft(game, depth - 1, options, &count);
    if (status)
        return status;
    char text[512];
    morris_turn_text(morris_game_rules(game), turn, text, sizeof text);
    printf("%s %" PRIu64 "\n", text, count);
    return morris_game_undo_turn(game);
}

static morris_status print_turn_counts(morris_game *game, uint32_t depth,
                                       const morris_perft_options *options)
{
    size_t turn_count = morris_game_legal_turns(game, nullptr, 0);
    morris_turn *turns = calloc(turn_count + 1, sizeof *turns);
    morris_status status = turns ? MORRIS_OK : MORRIS_E_MEMORY;
    morris_game_legal_turns(game, turns, turn_count);
    for (size_t i = 0; !status && i < turn_count; i++)
        status = print_turn_count(game, turns[i], depth, options);
    free(turns);
    return status;
}

/* Returns the exit status. */
static int run_perft(morris_game *game, uint32_t depth, const morris_perft_options *options,
                     bool should_divide)
{
    uint64_t count = 0;
    morris_status status =
        should_divide && depth ? print_turn_counts(game, depth, options) : MORRIS_OK;
    if (status == MORRIS_OK)
        status = morris_game_perft(game, depth, options, &count);
    if (status) {
        cli_print_error(program, "%s", morris_status_text(status));
        return CLI_FAILURE;
    }
    printf("%" PRIu64 "\n", count);
    return 0;
}

int main(int argc, char **argv)
{
    static const struct option flags[] = {{"set", required_argument, nullptr, 's'},
                                          {"divide", no_argument, nullptr, 'd'},
                                          {"play-leaves", no_argument, nullptr, 'p'},
                                          {"help", no_argument, nullptr, 'h'},
                                          {0}};
    cli_verify_output_at_exit(program);
    char overrides[CLI_OVERRIDES_SIZE] = "";
    morris_perft_options options = {.struct_size = sizeof options};
    bool should_divide = false;
    for (int flag; (flag = getopt_long(argc, argv, "s:dph", flags, nullptr)) != -1;) {
        if (flag == 's') {
            cli_append_override(program, overrides, optarg);
        } else if (flag == 'd') {
            should_divide = true;
        } else if (flag == 'p') {
            options.play_leaves = 1;
        } else {
            fputs(usage, flag == 'h' ? stdout : stderr);
            return flag == 'h' ? 0 : CLI_MISUSE;
        }
    }
    if (argc - optind < 2 || argc - optind > 3) {
        fputs(usage, stderr);
        return CLI_MISUSE;
    }
    uint32_t depth = (uint32_t)cli_parse_number(program, "DEPTH", argv[optind + 1], 0, 128);
    const char *position = argv[optind + 2];

    morris_rules *rules = nullptr;
    morris_game *game = nullptr;
    morris_error *error = nullptr;
    bool failed = morris_rules_open(argv[optind], overrides, &rules, &error) ||
                  morris_game_new(rules, MORRIS_WHITE, &game) ||
                  (position && strcmp(position, "start") != 0 &&
                   morris_game_set_position(game, position, &error));
    int exit_status =
        failed ? cli_report_error(program, error) : run_perft(game, depth, &options, should_divide);
    morris_game_free(game);
    morris_rules_free(rules);
    return exit_status;
}
