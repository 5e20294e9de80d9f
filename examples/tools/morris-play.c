/* morris-play: plays any game in a terminal. This file parses the command line. */
#include "cli.h"
#include "morris-play/session.h"
#include "platform.h"

#include <getopt.h>
#include <strings.h>
#include <time.h>

static const char program[] = "morris-play";
static const char usage[] =
    "usage: morris-play [OPTION...] [GAME]\n"
    "Plays GAME, a shipped game or a definition file (default: nine-mens-morris),\n"
    "against the engine. You are White, and White starts.\n"
    "\n"
    "  -l, --level N        the engine's strength, from 1 to 10 (default: 3, or 10\n"
    "                       with --tables or --time)\n"
    "  -t, --tables DIR     let it play from the tables that morris-solve wrote\n"
    "      --time MS        its time limit for each turn\n"
    "  -r, --random         play against random turns instead\n"
    "  -2, --two-players    play against another person\n"
    "      --side SIDE      your side: white or black\n"
    "      --first WHO      who starts: white, black, me or engine\n"
    "  -p, --position TEXT  start from this position\n"
    "  -s, --set KEY=VALUE  override a rule, such as fly_at=0\n"
    "      --seed N         make the computer's choices repeatable\n"
    "      --color WHEN     always, never or auto (default; honors NO_COLOR)\n"
    "      --list           list the shipped games\n"
    "  -h, --help           show this text\n";

/* A beginner can win against it, but it does not overlook an immediate threat. */
static constexpr uint32_t DEFAULT_LEVEL = 3;

/* The arguments that are not fields of the session. */
typedef struct arguments {
    const char *game, *tables_directory, *position, *first_player, *color;
    char overrides[CLI_OVERRIDES_SIZE];
} arguments;

/* Parses the value of the option `name`. "me" and "engine" are valid if there is a `human_side`. */
static morris_side parse_side(const char *name, const char *text, morris_side human_side)
{
    if (strcasecmp(text, "white") == 0 || strcasecmp(text, "black") == 0)
        return strcasecmp(text, "white") == 0 ? MORRIS_WHITE : MORRIS_BLACK;
    if (human_side != MORRIS_SIDE_NONE && strcasecmp(text, "me") == 0)
        return human_side;
    if (human_side != MORRIS_SIDE_NONE && strcasecmp(text, "engine") == 0)
        return 1 - human_side;
    cli_print_error(
        program, "%s must be %s, not \"%s\"", name,
        human_side == MORRIS_SIDE_NONE ? "white or black" : "white, black, me or engine", text);
    exit(CLI_MISUSE);
}

static bool should_use_color(const char *setting)
{
    if (strcmp(setting, "always") == 0 || strcmp(setting, "never") == 0)
        return strcmp(setting, "always") == 0;
    if (strcmp(setting, "auto") != 0) {
        cli_print_error(program, "--color must be always, never or auto, not \"%s\"", setting);
        exit(CLI_MISUSE);
    }
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return cli_enable_escape_sequences() && !(no_color && *no_color) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void apply_option(play_session *session, arguments *parsed, int flag)
{
    morris_search_options *search = &session->search;
    switch (flag) {
    case 'l':
        search->level = (uint32_t)cli_parse_number(program, "--level", optarg, MORRIS_LEVEL_LOWEST,
                                                   MORRIS_LEVEL_HIGHEST);
        break;
    case 'T':
        search->time_ms = (uint32_t)cli_parse_number(program, "--time", optarg, 1, UINT32_MAX);
        break;
    case 'S':
        search->seed = cli_parse_number(program, "--seed", optarg, 0, UINT64_MAX);
        break;
    case 'r':
    case '2':
        session->opponent = flag == 'r' ? PLAY_OPPONENT_RANDOM : PLAY_OPPONENT_HUMAN;
        break;
    case 'i':
        session->human_side = parse_side("--side", optarg, MORRIS_SIDE_NONE);
        break;
    case 'f':
        parsed->first_player = optarg;
        break;
    case 't':
        parsed->tables_directory = optarg;
        break;
    case 'p':
        parsed->position = optarg;
        break;
    case 'c':
        parsed->color = optarg;
        break;
    case 's':
        cli_append_override(program, parsed->overrides, optarg);
        break;
    case 'L':
        play_list_games();
        exit(0);
    default:
        fputs(usage, flag == 'h' ? stdout : stderr);
        exit(flag == 'h' ? 0 : CLI_MISUSE);
    }
}

static void parse_arguments(play_session *session, arguments *parsed, int argc, char **argv)
{
    static const struct option flags[] = {
        {"level", required_argument, nullptr, 'l'}, {"tables", required_argument, nullptr, 't'},
        {"time", required_argument, nullptr, 'T'},  {"random", no_argument, nullptr, 'r'},
        {"two-players", no_argument, nullptr, '2'}, {"side", required_argument, nullptr, 'i'},
        {"first", required_argument, nullptr, 'f'}, {"position", required_argument, nullptr, 'p'},
        {"set", required_argument, nullptr, 's'},   {"seed", required_argument, nullptr, 'S'},
        {"color", required_argument, nullptr, 'c'}, {"list", no_argument, nullptr, 'L'},
        {"help", no_argument, nullptr, 'h'},        {0}};
    for (int flag; (flag = getopt_long(argc, argv, "l:t:r2p:s:h", flags, nullptr)) != -1;)
        apply_option(session, parsed, flag);
    if (argc - optind > 1)
        apply_option(session, parsed, '?');
    if (optind < argc)
        parsed->game = argv[optind];
    /* Tables and a time limit matter only at full strength. */
    if (!session->search.level)
        session->search.level = parsed->tables_directory || session->search.time_ms
                                    ? MORRIS_LEVEL_HIGHEST
                                    : DEFAULT_LEVEL;
    session->random_state = session->search.seed;
    session->use_color = should_use_color(parsed->color);
}

int main(int argc, char **argv)
{
    cli_verify_output_at_exit(program);
    play_session session = {.search = {sizeof session.search, .seed = (uint64_t)time(nullptr)}};
    arguments parsed = {.game = "nine-mens-morris", .first_player = "white", .color = "auto"};
    parse_arguments(&session, &parsed, argc, argv);
    morris_side first_side = parse_side("--first", parsed.first_player, session.human_side);

    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    bool failed =
        morris_rules_open(parsed.game, parsed.overrides, &rules, &error) ||
        (parsed.tables_directory &&
         morris_tables_open(rules, parsed.tables_directory, nullptr, &session.tables, &error)) ||
        play_start_game(&session, rules, first_side, parsed.position, &error);
    int exit_status = failed ? cli_report_error(program, error) : play_run_command_loop(&session);
    play_close_session(&session);
    morris_rules_free(rules);
    return exit_status;
}
