/* morris-probe: prints the exact value of each position that it reads. */
#include "line_reader.h"

#include <getopt.h>

static const char program[] = "morris-probe";
static const char usage[] =
    "usage: morris-probe [OPTION...] GAME DIR\n"
    "Reads one position a line from standard input, and prints its value for the side to move:\n"
    "\"win 11\", \"loss 4\", \"draw\", \"unknown\", or \"error\" for a line that is no position.\n"
    "DIR holds tables that morris-solve made for GAME.\n"
    "\n"
    "  -s, --set KEY=VALUE  override a rule, as it was for morris-solve\n"
    "  -t, --turns          add each legal turn and its value, after tabs\n"
    "  -c, --cache MIB      the size of the cache of decompressed blocks (default: 256)\n"
    "  -h, --help           show this text\n";

static void print_value(morris_value value, int32_t distance)
{
    char text[32];
    morris_value_text(value, distance, text, sizeof text);
    fputs(text, stdout);
}

/* Prints each legal turn and its value, after a tab. */
static morris_status print_turn_values(const morris_tables *tables, const morris_game *game,
                                       morris_error **error)
{
    size_t count = morris_game_legal_turns(game, nullptr, 0);
    morris_turn *turns = calloc(count + 1, sizeof *turns);
    morris_value *values = calloc(count + 1, sizeof *values);
    int32_t *distances = calloc(count + 1, sizeof *distances);
    morris_status status = turns && values && distances
                               ? morris_tables_probe_turns(tables, game, turns, values, distances,
                                                           count, &count, error)
                               : MORRIS_E_MEMORY;
    for (size_t i = 0; !status && i < count; i++) {
        char text[512];
        morris_turn_text(morris_game_rules(game), turns[i], text, sizeof text);
        printf("\t%s ", text);
        print_value(values[i], distances[i]);
    }
    free(turns);
    free(values);
    free(distances);
    return status;
}

/* Sets `game` to `position` and prints its value, without a line feed. */
static morris_status probe_position(const morris_tables *tables, morris_game *game,
                                    const char *position, bool with_turns, morris_error **error)
{
    morris_value value = MORRIS_VALUE_UNKNOWN;
    int32_t distance = MORRIS_DISTANCE_NONE;
    morris_status status = morris_game_set_position(game, position, error);
    if (status)
        return status;
    status = morris_tables_probe(tables, game, &value, &distance, error);
    if (status)
        return status;
    print_value(value, distance);
    return with_turns ? print_turn_values(tables, game, error) : MORRIS_OK;
}

/* Answers each non-blank line of standard input. Returns the exit status. */
static int probe_all_lines(const morris_tables *tables, morris_game *game, bool with_turns)
{
    /* A program at the other end of a pipe may be waiting for each answer. */
    if (ftell(stdin) < 0)
        setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    int exit_status = 0;
    cli_line_reader reader = {.program = program};
    while (!ferror(stdout) && cli_read_line(&reader)) {
        if (!reader.length)
            continue;
        morris_error *error = nullptr;
        bool is_binary = cli_has_nul_byte(&reader);
        morris_status status = is_binary
                                   ? MORRIS_E_NOTATION
                                   : probe_position(tables, game, reader.line, with_turns, &error);
        puts(status ? "error" : "");
        if (status == MORRIS_OK)
            continue;
        cli_print_error(program, "line %" PRIu64 ": %s", reader.line_number,
                        is_binary ? CLI_NUL_MESSAGE : morris_error_message(error));
        morris_error_free(error);
        exit_status = CLI_FAILURE;
        if (status != MORRIS_E_NOTATION)
            break;
    }
    return cli_close_line_reader(&reader) | exit_status;
}

int main(int argc, char **argv)
{
    static const struct option flags[] = {{"set", required_argument, nullptr, 's'},
                                          {"turns", no_argument, nullptr, 't'},
                                          {"cache", required_argument, nullptr, 'c'},
                                          {"help", no_argument, nullptr, 'h'},
                                          {0}};
    cli_verify_output_at_exit(program);
    char overrides[CLI_OVERRIDES_SIZE] = "";
    morris_tables_options options = {.struct_size = sizeof options};
    bool with_turns = false;
    for (int flag; (flag = getopt_long(argc, argv, "s:tc:h", flags, nullptr)) != -1;) {
        if (flag == 's') {
            cli_append_override(program, overrides, optarg);
        } else if (flag == 't') {
            with_turns = true;
        } else if (flag == 'c') {
            options.cache_mib =
                (uint32_t)cli_parse_number(program, "--cache", optarg, 1, UINT32_MAX);
        } else {
            fputs(usage, flag == 'h' ? stdout : stderr);
            return flag == 'h' ? 0 : CLI_MISUSE;
        }
    }
    if (argc - optind != 2) {
        fputs(usage, stderr);
        return CLI_MISUSE;
    }

    morris_rules *rules = nullptr;
    morris_tables *tables = nullptr;
    morris_game *game = nullptr;
    morris_error *error = nullptr;
    bool failed = morris_rules_open(argv[optind], overrides, &rules, &error) ||
                  morris_tables_open(rules, argv[optind + 1], &options, &tables, &error) ||
                  morris_game_new(rules, MORRIS_WHITE, &game);
    int exit_status =
        failed ? cli_report_error(program, error) : probe_all_lines(tables, game, with_turns);
    morris_game_free(game);
    morris_tables_free(tables);
    morris_rules_free(rules);
    return exit_status;
}
