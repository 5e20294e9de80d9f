/* morris-fit: trains the engine's network on the exact values of a solved game. */
#include "base/error.h"
#include "cli.h"
#include "training/training.h"

#include <morris/solver.h>

#include <getopt.h>

static const char program[] = "morris-fit";
static const char usage[] =
    "usage: morris-fit [OPTION...] GAME OUTPUT TABLES [TABLES]\n"
    "Trains a network for GAME, and writes its weights to OUTPUT. TABLES is a directory from\n"
    "morris-solve, or 'solve' to solve in memory. The second TABLES label the positions that the\n"
    "first lack: for example, values for the whole game after endgames with distances.\n"
    "\n"
    "  -s, --set KEY=VALUE  override a rule\n"
    "  -n, --samples N      thousands of training positions, 24 bytes each (100000)\n"
    "  -p, --passes N       epochs (4)\n"
    "  -r, --seed N         for the games and the initial weights (1)\n"
    "  -h, --help           show this text\n";

constexpr int MAX_TABLE_SETS = 2;
constexpr uint32_t CACHE_MIB = 1024; /* Holds the largest sector of Nine Men's Morris. */

static morris_status open_tables(const morris_rules *rules, const char *directory,
                                 morris_tables **out, morris_error **error)
{
    const morris_tables_options options = {.struct_size = sizeof options, .cache_mib = CACHE_MIB};
    return strcmp(directory, "solve") == 0
               ? morris_solve(rules, nullptr, nullptr, out, error)
               : morris_tables_open(rules, directory, &options, out, error);
}

static int write_weights_file(const char *path, mrs_weights_file weights)
{
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(weights.bytes, 1, weights.size, file) == weights.size;
    if (file && !fclose(file) && written)
        return 0;
    cli_print_error(program, "cannot write %s: %s", path, strerror(errno));
    return CLI_FAILURE;
}

/* `arguments` are GAME, OUTPUT and each TABLES. The caller releases `*rules` and `tables`. */
static morris_status train_weights(char **arguments, const char *overrides,
                                   const mrs_training_options *options, morris_rules **rules,
                                   morris_tables **tables, mrs_weights_file *weights,
                                   morris_error **error)
{
    MRS_TRY(morris_rules_open(arguments[0], overrides, rules, error));
    for (size_t i = 0; arguments[2 + i]; i++)
        MRS_TRY(open_tables(*rules, arguments[2 + i], &tables[i], error));
    return mrs_train_network(tables, options, weights, error);
}

static int run_training(char **arguments, const char *overrides,
                        const mrs_training_options *options)
{
    morris_rules *rules = nullptr;
    morris_tables *tables[MAX_TABLE_SETS + 1] = {};
    morris_error *error = nullptr;
    mrs_weights_file weights = {};
    int exit_status = train_weights(arguments, overrides, options, &rules, tables, &weights, &error)
                          ? cli_report_error(program, error)
                          : write_weights_file(arguments[1], weights);
    free(weights.bytes);
    for (int i = 0; i < MAX_TABLE_SETS; i++)
        morris_tables_free(tables[i]);
    morris_rules_free(rules);
    return exit_status;
}

int main(int argc, char **argv)
{
    cli_verify_output_at_exit(program);
    static const struct option flags[] = {
        {"set", required_argument, nullptr, 's'},    {"samples", required_argument, nullptr, 'n'},
        {"passes", required_argument, nullptr, 'p'}, {"seed", required_argument, nullptr, 'r'},
        {"help", no_argument, nullptr, 'h'},         {0}};
    char overrides[CLI_OVERRIDES_SIZE] = "";
    mrs_training_options options = {.sample_count = 100000000, .seed = 1, .log = stderr};
    uint64_t passes = 4;
    for (int flag; (flag = getopt_long(argc, argv, "s:n:p:r:h", flags, nullptr)) != -1;) {
        if (flag == 's') {
            cli_append_override(program, overrides, optarg);
        } else if (flag == 'n') {
            options.sample_count =
                1000 * (size_t)cli_parse_number(program, "--samples", optarg, 10, 2000000);
        } else if (flag == 'p') {
            passes = cli_parse_number(program, "--passes", optarg, 1, 10000);
        } else if (flag == 'r') {
            options.seed = cli_parse_number(program, "--seed", optarg, 0, UINT64_MAX);
        } else {
            fputs(usage, flag == 'h' ? stdout : stderr);
            return flag == 'h' ? 0 : CLI_MISUSE;
        }
    }
    if (argc - optind < 3 || argc - optind > 2 + MAX_TABLE_SETS) {
        fputs(usage, stderr);
        return CLI_MISUSE;
    }
    options.visit_count = passes * options.sample_count;
    return run_training(argv + optind, overrides, &options);
}
