/* morris-replay: checks the games of a record file, and reformats, draws or reviews them. */
#include "cli.h"

#include <getopt.h>
#include <strings.h>

static const char program[] = "morris-replay";
static const char default_game[] = "nine-mens-morris";
static const char usage[] =
    "usage: morris-replay [OPTION...] FILE\n"
    "Checks each game in FILE (PGN or a move list; - is standard input), and prints its result\n"
    "and final position. Exits with 1 if a game is invalid; the others are still read. Warnings,\n"
    "such as for an illegal variation, go to standard error and do not change the exit status.\n"
    "\n"
    "  -g, --game GAME      rules for records that name none: a shipped game or a definition\n"
    "                       file (default: nine-mens-morris)\n"
    "  -s, --set KEY=VALUE  override a rule of GAME, such as removals=per_line\n"
    "  -f, --force          use GAME even for records that name other rules\n"
    "  -n, --number N       take only the Nth game\n"
    "  -p, --pgn            print the games as clean PGN instead\n"
    "  -v, --svg            print the game's final position as SVG instead\n"
    "  -a, --after N        with --svg, the position after N turns\n"
    "  -r, --review         print PGN in which each mistake is marked, with the better turn\n"
    "  -G, --graph          print the game's evaluations as an SVG graph instead: those of\n"
    "                       --review, or else the record's own\n"
    "  -t, --tables DIR     with --review, use the exact values in these tables\n"
    "  -N, --nodes N        with --review, the positions to search for each turn\n"
    "  -h, --help           show this text\n";

typedef struct replay_job {
    /* From the command line. `game` and `tables_directory` are null if they were not given. */
    const char *path, *game, *tables_directory;
    char overrides[CLI_OVERRIDES_SIZE];
    bool forces_rules, prints_pgn, prints_svg, prints_graph, reviews;
    uint64_t game_number;  /* 0 selects every game. */
    size_t svg_turn_count; /* SIZE_MAX selects the end of the game. */
    morris_search_options search_options;

    morris_engine *engine; /* Kept for as long as the games have the same rules. */
    uint64_t engine_fingerprint;
    char *buffer; /* For output, reused from game to game. */
    size_t buffer_size;
} replay_job;

static bool read_standard_input(void *, char *buffer, size_t size, size_t *length)
{
    *length = fread(buffer, 1, size, stdin);
    return !ferror(stdin);
}

/* If a text of `length` bytes did not fit in the job's buffer, enlarges that and returns true. */
static bool grow_buffer(replay_job *job, size_t length)
{
    if (length < job->buffer_size)
        return false;
    free(job->buffer);
    job->buffer_size = length + length / 4 + 1;
    job->buffer = malloc(job->buffer_size);
    if (!job->buffer)
        exit(cli_report_error(program, nullptr));
    return true;
}

static void print_summary(replay_job *job, const morris_record *record)
{
    const morris_game *game = morris_record_game(record);
    while (grow_buffer(job, morris_game_position(game, job->buffer, job->buffer_size)))
        continue;
    printf("%s\t%s\n", morris_record_result(record), job->buffer);
}

static void print_pgn(replay_job *job, const morris_record *record)
{
    while (grow_buffer(job, morris_record_pgn(record, job->buffer, job->buffer_size)))
        continue;
    cli_write_document(job->buffer);
}

static void print_graph(replay_job *job, const morris_record *record)
{
    while (grow_buffer(
        job, morris_record_plot_evaluations(record, nullptr, job->buffer, job->buffer_size)))
        continue;
    cli_write_document(job->buffer);
}

/* The functions that return an int return an exit status. */

static int print_svg(replay_job *job, const morris_record *record)
{
    const size_t turn_count = morris_record_turns(record, nullptr, 0);
    if (job->svg_turn_count != SIZE_MAX && job->svg_turn_count > turn_count) {
        cli_print_error(program, "--after is %zu, but the game has only %zu turns",
                        job->svg_turn_count, turn_count);
        return CLI_FAILURE;
    }
    morris_game *earlier_game = nullptr;
    if (job->svg_turn_count < turn_count &&
        morris_record_game_at(record, job->svg_turn_count, &earlier_game))
        return cli_report_error(program, nullptr);
    const morris_game *game = earlier_game ? earlier_game : morris_record_game(record);
    char caption[128];
    morris_game_outcome_text(game, caption, sizeof caption);
    const morris_svg_options options = {.struct_size = sizeof options, .caption = caption};
    while (grow_buffer(job, morris_game_svg(game, &options, job->buffer, job->buffer_size)))
        continue;
    cli_write_document(job->buffer);
    morris_game_free(earlier_game);
    return 0;
}

static morris_status replace_engine(replay_job *job, const morris_rules *rules,
                                    morris_error **error)
{
    morris_engine *engine = nullptr;
    morris_tables *tables = nullptr;
    morris_status status = morris_engine_new(rules, nullptr, &engine, error);
    if (!status && job->tables_directory)
        status = morris_tables_open(rules, job->tables_directory, nullptr, &tables, error);
    if (tables)
        status = morris_engine_set_tables(engine, tables, error);
    morris_tables_free(tables);
    morris_engine_free(job->engine);
    job->engine = status ? nullptr : engine;
    job->engine_fingerprint = morris_rules_value_fingerprint(rules);
    if (status)
        morris_engine_free(engine);
    return status;
}

static int review_game(replay_job *job, morris_record *record)
{
    const morris_rules *rules = morris_game_rules(morris_record_game(record));
    const bool has_engine =
        job->engine && job->engine_fingerprint == morris_rules_value_fingerprint(rules);
    morris_error *error = nullptr;
    if ((!has_engine && replace_engine(job, rules, &error)) ||
        morris_record_review(record, job->engine, &job->search_options, nullptr, nullptr, &error))
        return cli_report_error(program, error);
    return 0;
}

static int print_game(replay_job *job, morris_record *record)
{
    const morris_error *warning = nullptr;
    for (size_t i = 0; (warning = morris_record_get_warning(record, i)); i++)
        cli_print_error(program, "%s: warning: %s", job->path, morris_error_message(warning));
    if (job->reviews && review_game(job, record))
        return CLI_FAILURE;
    if (job->prints_svg)
        return print_svg(job, record);
    if (job->prints_graph)
        print_graph(job, record);
    else if (job->prints_pgn || job->reviews)
        print_pgn(job, record);
    else
        print_summary(job, record);
    return 0;
}

/* Prints and frees `error`, followed by `hint`. */
static int report_invalid_game(const replay_job *job, morris_error *error, const char *hint)
{
    cli_print_error(program, "%s: %s%s", job->path, morris_error_message(error), hint);
    morris_error_free(error);
    return CLI_FAILURE;
}

static bool names_rules(const morris_record *header)
{
    char variant[sizeof "Custom?"];
    return (morris_record_tag(header, "Variant", variant, sizeof variant) > 1 &&
            strcasecmp(variant, "Custom") != 0) ||
           morris_record_tag(header, "Definition", nullptr, 0);
}

/* Reads and prints the rest of the game whose tags are in `header`. */
static int replay_game(replay_job *job, morris_reader *reader, const morris_record *header)
{
    const bool has_default_rules = !job->game && !names_rules(header);
    morris_record *record = nullptr;
    morris_error *error = nullptr;
    const morris_status status = morris_reader_next(reader, &record, &error);
    if (status) {
        const bool may_be_other_game =
            has_default_rules && (status == MORRIS_E_ILLEGAL || status == MORRIS_E_NOTATION);
        return report_invalid_game(
            job, error, may_be_other_game ? " (read as Nine Men's Morris; see --game)" : "");
    }
    const int exit_status = print_game(job, record);
    morris_record_free(record);
    return exit_status;
}

static int replay_games(replay_job *job, morris_reader *reader)
{
    int exit_status = 0;
    uint64_t game_count = 0;
    while ((!job->game_number || game_count < job->game_number) && !ferror(stdout)) {
        const morris_record *header = nullptr;
        morris_error *error = nullptr;
        const morris_status status = morris_reader_read_tags(reader, &header, &error);
        if (!status && !header)
            break;
        if (status == MORRIS_E_IO || status == MORRIS_E_MEMORY)
            return report_invalid_game(job, error, "");
        game_count++;
        if ((job->prints_svg || job->prints_graph) && !job->game_number && game_count > 1) {
            morris_error_free(error);
            cli_print_error(program, "%s holds several games; choose one with --number", job->path);
            return CLI_FAILURE;
        }
        if (game_count < job->game_number)
            morris_error_free(error);
        else if (status)
            exit_status = report_invalid_game(
                job, error, status == MORRIS_E_NOT_FOUND ? " (see --game and --force)" : "");
        else
            exit_status |= replay_game(job, reader, header);
    }
    if (game_count && game_count >= job->game_number)
        return exit_status;
    cli_print_error(program, "%s holds %" PRIu64 " game%s", job->path, game_count,
                    game_count == 1 ? "" : "s");
    return CLI_FAILURE;
}

static int run_job(replay_job *job)
{
    morris_rules *rules = nullptr;
    morris_reader *reader = nullptr;
    morris_error *error = nullptr;
    morris_status status =
        morris_rules_open(job->game ? job->game : default_game, job->overrides, &rules, &error);
    if (!status)
        status = strcmp(job->path, "-") == 0
                     ? morris_reader_new(rules, read_standard_input, nullptr, &reader)
                     : morris_reader_open(rules, job->path, &reader, &error);
    if (!status && job->forces_rules)
        status = morris_reader_force_rules(reader);
    const int exit_status = status ? cli_report_error(program, error) : replay_games(job, reader);
    morris_reader_free(reader);
    morris_rules_free(rules);
    morris_engine_free(job->engine);
    free(job->buffer);
    return exit_status;
}

/* Returns false if getopt_long() has reported `option` as invalid. */
static bool apply_option(replay_job *job, int option)
{
    switch (option) {
    case 'g':
        job->game = optarg;
        return true;
    case 's':
        cli_append_override(program, job->overrides, optarg);
        return true;
    case 'n':
        job->game_number = cli_parse_number(program, "--number", optarg, 1, UINT64_MAX);
        return true;
    case 'a':
        job->svg_turn_count =
            (size_t)cli_parse_number(program, "--after", optarg, 0, UINT32_MAX - 1);
        return true;
    case 't':
        job->tables_directory = optarg;
        return true;
    case 'N':
        job->search_options.nodes = cli_parse_number(program, "--nodes", optarg, 1, UINT64_MAX - 1);
        return true;
    default:
        job->forces_rules |= option == 'f';
        job->prints_pgn |= option == 'p';
        job->prints_svg |= option == 'v';
        job->prints_graph |= option == 'G';
        job->reviews |= option == 'r';
        return option != '?';
    }
}

/* What is wrong with the combination of options, or null. */
static const char *find_usage_error(const replay_job *job, int file_count)
{
    if (file_count != 1)
        return "give one FILE";
    if (job->prints_pgn + job->prints_svg + job->prints_graph > 1)
        return "give only one of --pgn, --svg and --graph";
    if (job->prints_svg && job->reviews)
        return "--svg does not go with --review";
    if (!job->prints_svg && job->svg_turn_count != SIZE_MAX)
        return "--after needs --svg";
    if (!job->reviews && (job->tables_directory || job->search_options.nodes))
        return "--tables and --nodes need --review";
    return nullptr;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {{"game", required_argument, nullptr, 'g'},
                                            {"set", required_argument, nullptr, 's'},
                                            {"force", no_argument, nullptr, 'f'},
                                            {"number", required_argument, nullptr, 'n'},
                                            {"pgn", no_argument, nullptr, 'p'},
                                            {"svg", no_argument, nullptr, 'v'},
                                            {"after", required_argument, nullptr, 'a'},
                                            {"review", no_argument, nullptr, 'r'},
                                            {"tables", required_argument, nullptr, 't'},
                                            {"nodes", required_argument, nullptr, 'N'},
                                            {"graph", no_argument, nullptr, 'G'},
                                            {"help", no_argument, nullptr, 'h'},
                                            {}};
    cli_verify_output_at_exit(program);
    setvbuf(stderr, nullptr, _IOLBF, BUFSIZ); /* A file can have many thousands of messages. */
    replay_job job = {.svg_turn_count = SIZE_MAX,
                      .search_options.struct_size = sizeof job.search_options};
    const char *usage_error = nullptr;
    for (int option;
         (option = getopt_long(argc, argv, "g:s:fn:pva:rGt:N:h", options, nullptr)) != -1;) {
        if (option == 'h') {
            fputs(usage, stdout);
            return 0;
        }
        if (!apply_option(&job, option))
            usage_error = "an option is invalid";
    }
    if (!usage_error)
        usage_error = find_usage_error(&job, argc - optind);
    if (usage_error) {
        cli_print_error(program, "%s; see --help", usage_error);
        return CLI_MISUSE;
    }
    job.path = argv[optind];
    return run_job(&job);
}
