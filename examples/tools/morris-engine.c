/* morris-engine: the engine behind the Universal Chess Interface, on standard input and output. */
#include "line_reader.h"
#include "morris-engine/uci.h"

#include <getopt.h>

static const char program[] = "morris-engine";
static const char usage[] =
    "usage: morris-engine [OPTION...] [GAME]\n"
    "Speaks UCI. GAME is a shipped game or a definition file; nine-mens-morris by default.\n"
    "\n"
    "  -s, --set KEY=VALUE  override a rule, such as quiet_limit=100\n"
    "  -h, --help           show this text\n";

static void print_line(void *context, const char *line)
{
    (void)context;
    puts(line);
    fflush(stdout);
}

/* Returns the exit status. */
static int run_command_loop(uci_session *session)
{
    cli_line_reader reader = {.program = program};
    while (!ferror(stdout) && cli_read_line(&reader))
        if (!uci_handle_line(session, reader.line, reader.length))
            break;
    uci_finish_commands(session);
    return cli_close_line_reader(&reader);
}

int main(int argc, char **argv)
{
    static const struct option flags[] = {
        {"set", required_argument, nullptr, 's'}, {"help", no_argument, nullptr, 'h'}, {0}};
    cli_verify_output_at_exit(program);
    char overrides[CLI_OVERRIDES_SIZE] = "";
    for (int flag; (flag = getopt_long(argc, argv, "s:h", flags, nullptr)) != -1;) {
        if (flag != 's') {
            fputs(usage, flag == 'h' ? stdout : stderr);
            return flag == 'h' ? 0 : CLI_MISUSE;
        }
        cli_append_override(program, overrides, optarg);
    }
    if (argc - optind > 1) {
        fputs(usage, stderr);
        return CLI_MISUSE;
    }
    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    if (morris_rules_open(argv[optind] ? argv[optind] : "morris", overrides, &rules, &error))
        return cli_report_error(program, error);
    uci_session *session = uci_create_session(rules, UINT64_MAX, print_line, nullptr);
    morris_rules_free(rules);
    if (!session)
        return cli_report_error(program, nullptr);
    int exit_status = run_command_loop(session);
    uci_destroy_session(session);
    return exit_status;
}
