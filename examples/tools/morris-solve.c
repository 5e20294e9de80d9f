/* morris-solve: solves a game, optionally into a directory, and prints the value of its start. */
#include "cli.h"

#include <getopt.h>
#include <time.h>
#include <unistd.h>

static const char program[] = "morris-solve";
static const char usage[] =
    "usage: morris-solve [OPTION...] GAME [DIR]\n"
    "Solves GAME, a shipped game or a definition file, and prints the value of its start.\n"
    "With DIR it keeps the tables there; the same command resumes a solve that was stopped,\n"
    "and repairs damaged files.\n"
    "\n"
    "  -s, --set KEY=VALUE  override a rule, such as hand=5\n"
    "  -v, --values-only    leave out distances: faster and smaller\n"
    "  -m, --max-men N      only endgames: empty hands and at most N men on the board\n"
    "  -t, --threads N      threads to use (default: one per processor)\n"
    "  -M, --memory MIB     the memory limit (default: half of the process's, more if needed)\n"
    "  -e, --estimate       describe the game and stop\n"
    "  -l, --list           list each sector's wins, draws and losses\n"
    "  -c, --check N|all    verify N positions of each sector, or all of them\n"
    "  -p, --puzzles N      print N puzzles as PGN, and nothing else\n"
    "  -w, --win-in N       the turns in which a puzzle is won, both sides counted (default: 3)\n"
    "      --slower-wins    allow puzzles in which other turns win more slowly\n"
    "      --seed N         choose other puzzles, or other positions to verify\n"
    "  -h, --help           show this text\n";

typedef struct solve_request {
    morris_solve_options solve;
    morris_verify_options verify;
    morris_puzzle_options puzzle;
    size_t puzzle_count;
    bool is_estimate_only, lists_sectors, verifies;
    const char *directory;
    double start_seconds; /* When the work that the progress bar shows began. */
} solve_request;

static double get_time_seconds(void)
{
    struct timespec now = {};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* A morris_progress_fn whose `context` points to the start time. With done == total it only
 * erases the bar. */
static bool draw_progress_bar(void *context, uint64_t done, uint64_t total)
{
    static const char full[] = "########################################";
    const int width = (int)sizeof full - 1;
    double fraction = total ? (double)done / (double)total : 1;
    double elapsed_seconds = get_time_seconds() - *(double *)context;
    fputs("\r\033[K", stderr);
    if (done == total || elapsed_seconds < 0.3)
        return true;
    fprintf(stderr, "[%-*.*s] %2d%%", width, (int)(fraction * width), full, (int)(fraction * 100));
    if (elapsed_seconds > 2 && fraction > 0.001) {
        long remaining_seconds = (long)(elapsed_seconds / fraction - elapsed_seconds);
        fprintf(stderr, "  about %ld:%02ld left", remaining_seconds / 60, remaining_seconds % 60);
    }
    return true;
}

static void print_warning(void *context, const char *message)
{
    if (isatty(STDERR_FILENO))
        draw_progress_bar(context, 0, 0);
    cli_print_error(program, "%s", message);
}

/* Prints `number` in the first of `units`, each 1000 times the previous, that keeps it below
 * 1000. `units` ends with null. */
static void print_scaled(double number, const char *const *units, const char *suffix)
{
    double scaled = number;
    const char *const *unit = units;
    for (; *unit && scaled >= 999.5; unit++)
        scaled /= 1000;
    printf("%.3g%s%s", *unit ? scaled : number, *unit ? *unit : *units, suffix);
}

static void print_description(const morris_rules *rules, const morris_estimate *estimate)
{
    static const char *const counts[] = {"",         " thousand", " million",
                                         " billion", " trillion", nullptr};
    static const char *const bytes[] = {" bytes", " kB", " MB", " GB", " TB", " PB", nullptr};
    const char *title =
        *morris_rules_title(rules) ? morris_rules_title(rules) : morris_rules_name(rules);
    cli_write_text(stdout, title);
    printf("%s%zu points, %zu edges, %zu lines, %zu symmetries\n", *title ? ": " : "",
           morris_rules_point_count(rules), morris_rules_edge_count(rules),
           morris_rules_line_count(rules), morris_rules_symmetry_count(rules));
    printf("%" PRIu32 " sector%s, ", estimate->sectors, estimate->sectors == 1 ? "" : "s");
    print_scaled(estimate->positions, counts, " positions; needs ");
    print_scaled(estimate->memory_bytes, bytes, " of memory and about ");
    print_scaled(estimate->disk_bytes, bytes, " of disk\n");
    fflush(stdout);
}

static void print_distance(int32_t distance)
{
    if (distance == MORRIS_DISTANCE_NONE)
        fputs("\t-", stdout);
    else
        printf("\t%" PRId32, distance);
}

static morris_status print_sectors(const morris_tables *tables, morris_error **error)
{
    puts(
        "mover_men\tother_men\tmover_hand\tother_hand\twin\tdraw\tloss\tlongest_win\tlongest_loss\t"
        "side\tban_plies\tbytes");
    for (size_t i = 0; i < morris_tables_sector_count(tables); i++) {
        morris_sector sector = {.struct_size = sizeof sector};
        morris_status status = morris_tables_sector(tables, i, &sector, error);
        if (status)
            return status;
        if (!sector.solved)
            continue;
        printf("%" PRIu32 "\t%" PRIu32 "\t%" PRIu32 "\t%" PRIu32, sector.mover_men,
               sector.other_men, sector.mover_hand, sector.other_hand);
        printf("\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64, sector.wins, sector.draws, sector.losses);
        print_distance(sector.longest_win);
        print_distance(sector.longest_loss);
        printf("\t%c\t%" PRIu32 "\t%" PRIu64 "\n", "-wb"[sector.side + 1], sector.ban_plies,
               sector.bytes);
    }
    return MORRIS_OK;
}

static morris_status print_start_value(const morris_tables *tables, morris_error **error)
{
    morris_game *game = nullptr;
    morris_status status = morris_game_new(morris_tables_rules(tables), MORRIS_WHITE, &game);
    if (status)
        return status;
    morris_value value = MORRIS_VALUE_UNKNOWN;
    int32_t distance = MORRIS_DISTANCE_NONE;
    status = morris_tables_probe(tables, game, &value, &distance, error);
    morris_game_free(game);
    if (status)
        return status;
    char text[32];
    morris_value_text(value, distance, text, sizeof text);
    puts(text);
    return MORRIS_OK;
}

static morris_status print_record(const morris_record *record)
{
    size_t size = morris_record_pgn(record, nullptr, 0) + 1;
    char *text = malloc(size);
    if (!text)
        return MORRIS_E_MEMORY;
    morris_record_pgn(record, text, size);
    cli_write_document(text);
    free(text);
    return MORRIS_OK;
}

static morris_status print_puzzles(const morris_tables *tables, solve_request *request,
                                   morris_error **error)
{
    morris_record **puzzles = calloc(request->puzzle_count, sizeof(morris_record *));
    if (!puzzles)
        return MORRIS_E_MEMORY;
    size_t count = 0;
    request->start_seconds = get_time_seconds();
    morris_status status = morris_tables_generate_puzzles(tables, &request->puzzle, puzzles,
                                                          request->puzzle_count, &count, error);
    for (size_t i = 0; i < count; i++) {
        if (!status)
            status = print_record(puzzles[i]);
        morris_record_free(puzzles[i]);
    }
    free(puzzles);
    if (!status && count < request->puzzle_count)
        cli_print_error(program,
                        "the tables have only %zu such puzzles with a win in %" PRIu32 "%s", count,
                        request->puzzle.distance,
                        !count && request->puzzle.distance % 2 == 0
                            ? "; --win-in counts the turns of both sides"
                            : "");
    return status;
}

/* Does what `request` asks for after the solve. */
static morris_status report_tables(const morris_tables *tables, solve_request *request,
                                   morris_error **error)
{
    if (request->verifies) {
        uint64_t checked_count = 0;
        request->start_seconds = get_time_seconds();
        morris_status status =
            morris_tables_verify(tables, &request->verify, &checked_count, error);
        if (status)
            return status;
        fprintf(request->puzzle_count ? stderr : stdout, "%" PRIu64 " positions verified\n",
                checked_count);
    }
    if (request->puzzle_count)
        return print_puzzles(tables, request, error);
    morris_status status = request->lists_sectors ? print_sectors(tables, error) : MORRIS_OK;
    return status ? status : print_start_value(tables, error);
}

static morris_status run_solve(const morris_rules *rules, solve_request *request,
                               morris_error **error)
{
    morris_estimate estimate = {.struct_size = sizeof estimate};
    morris_status status = morris_solve_estimate(rules, &request->solve, &estimate, error);
    if (status)
        return status;
    if (!request->puzzle_count)
        print_description(rules, &estimate);
    /* The result of a long solve would be lost if standard output has already failed. */
    if (request->is_estimate_only || ferror(stdout))
        return MORRIS_OK;

    request->start_seconds = get_time_seconds();
    request->solve.progress = request->verify.progress = request->puzzle.progress =
        isatty(STDERR_FILENO) ? draw_progress_bar : nullptr;
    request->solve.context = request->verify.context = request->puzzle.context =
        &request->start_seconds;
    request->solve.warning = print_warning;
    morris_tables *tables = nullptr;
    status = morris_solve(rules, request->directory, &request->solve, &tables, error);
    if (!status)
        status = report_tables(tables, request, error);
    if (status && request->solve.progress)
        draw_progress_bar(&request->start_seconds, 0, 0);
    morris_tables_free(tables);
    return status;
}

/* Applies one getopt option to `request`. Returns false if it does not set a field of the
 * request. */
static bool parse_option(int option, solve_request *request)
{
    if (option == 'v')
        request->solve.values_only = 1;
    else if (option == 'm')
        request->solve.max_men = (uint32_t)cli_parse_number(program, "--max-men", optarg, 1, 64);
    else if (option == 't')
        request->solve.threads = request->verify.threads =
            (uint32_t)cli_parse_number(program, "--threads", optarg, 1, 256);
    else if (option == 'M')
        request->solve.memory_mib = cli_parse_number(program, "--memory", optarg, 1, UINT32_MAX);
    else if (option == 'p')
        request->puzzle_count = (size_t)cli_parse_number(program, "--puzzles", optarg, 1, 1000000);
    else if (option == 'w')
        request->puzzle.distance =
            (uint32_t)cli_parse_number(program, "--win-in", optarg, 1, UINT16_MAX);
    else if (option == 'W')
        request->puzzle.allow_slower_wins = 1;
    else if (option == 'S')
        request->puzzle.seed = request->verify.seed =
            cli_parse_number(program, "--seed", optarg, 0, UINT64_MAX);
    else if (option == 'c' && strcmp(optarg, "all") != 0)
        request->verify.samples = cli_parse_number(program, "--check", optarg, 1, UINT64_MAX);
    request->is_estimate_only |= option == 'e';
    request->lists_sectors |= option == 'l';
    request->verifies |= option == 'c';
    return strchr("vmtMcelpwWS", option);
}

int main(int argc, char **argv)
{
    static const struct option long_options[] = {
        {"set", required_argument, nullptr, 's'},     {"values-only", no_argument, nullptr, 'v'},
        {"max-men", required_argument, nullptr, 'm'}, {"threads", required_argument, nullptr, 't'},
        {"memory", required_argument, nullptr, 'M'},  {"estimate", no_argument, nullptr, 'e'},
        {"list", no_argument, nullptr, 'l'},          {"check", required_argument, nullptr, 'c'},
        {"puzzles", required_argument, nullptr, 'p'}, {"win-in", required_argument, nullptr, 'w'},
        {"slower-wins", no_argument, nullptr, 'W'},   {"seed", required_argument, nullptr, 'S'},
        {"help", no_argument, nullptr, 'h'},          {0}};
    cli_verify_output_at_exit(program);
    char overrides[CLI_OVERRIDES_SIZE] = "";
    solve_request request = {.solve.struct_size = sizeof request.solve,
                             .verify.struct_size = sizeof request.verify,
                             .puzzle = {.struct_size = sizeof request.puzzle, .distance = 3}};
    for (int option;
         (option = getopt_long(argc, argv, "s:vm:t:M:elc:p:w:h", long_options, nullptr)) != -1;) {
        if (option == 's') {
            cli_append_override(program, overrides, optarg);
        } else if (!parse_option(option, &request)) {
            fputs(usage, option == 'h' ? stdout : stderr);
            return option == 'h' ? 0 : CLI_MISUSE;
        }
    }
    if (argc - optind < 1 || argc - optind > 2) {
        fputs(usage, stderr);
        return CLI_MISUSE;
    }
    if (request.puzzle_count &&
        (request.solve.values_only || request.is_estimate_only || request.lists_sectors)) {
        cli_print_error(program,
                        "--puzzles cannot be combined with --values-only, --estimate or --list");
        return CLI_MISUSE;
    }
    request.directory = argv[optind + 1];

    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    bool failed = morris_rules_open(argv[optind], overrides, &rules, &error) ||
                  run_solve(rules, &request, &error);
    morris_rules_free(rules);
    return failed ? cli_report_error(program, error) : 0;
}
