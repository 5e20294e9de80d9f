/* bench-solve: times a solve, files included, and optionally a peer that does the same work. */
#include <morris/morris.h>

#include "timing.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char usage[] =
    "usage: bench-solve [-v] [-m MEN] [-t THREADS] [-r RUNS] [-d NEW_DIR] GAME [PEER "
    "[ARGUMENT...]]\n"
    "-v leaves out distances and -m limits the men. Without -d it solves in memory, RUNS times.\n";

static double get_wall_seconds(void)
{
    struct timespec now = {};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static double convert_to_seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

/* The CPU time of a command, whose output is dropped; negative if it fails. */
static double time_peer(char **command)
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "r", stdin) && freopen("/dev/null", "w", stdout))
            execvp(command[0], command);
        _exit(127);
    }
    int status = 0;
    struct rusage resource_usage;
    if (child < 0 || wait4(child, &status, 0, &resource_usage) < 0 || status != 0)
        return -1;
    return convert_to_seconds(resource_usage.ru_utime) +
           convert_to_seconds(resource_usage.ru_stime);
}

static double sum_file_sizes(const morris_tables *tables)
{
    double bytes = 0;
    morris_sector sector = {.struct_size = sizeof sector};
    for (size_t i = 0; morris_tables_sector(tables, i, &sector, nullptr) == MORRIS_OK; i++)
        bytes += (double)sector.bytes;
    return bytes;
}

/* The mean CPU time of a solve; negative if it fails. */
static double time_solves(const morris_rules *rules, const char *directory,
                          const morris_solve_options *options, long run_count, morris_error **error)
{
    morris_estimate estimate = {.struct_size = sizeof estimate};
    morris_tables *tables = nullptr;
    morris_status status = morris_solve_estimate(rules, options, &estimate, error);
    double cpu = get_cpu_seconds();
    double wall = get_wall_seconds();
    for (long run = 0; !status && run < run_count; run++) {
        morris_tables_free(tables);
        status = morris_solve(rules, directory, options, &tables, error);
    }
    cpu = (get_cpu_seconds() - cpu) / (double)run_count;
    wall = (get_wall_seconds() - wall) / (double)run_count;
    struct rusage resource_usage;
    getrusage(RUSAGE_SELF, &resource_usage);
    if (!status)
        printf("%.0f positions: %.4g CPU-s, %.4g s, %.1f million a CPU-second; %.4g MB of tables, "
               "%.0f MB of memory\n",
               estimate.positions, cpu, wall, estimate.positions / cpu / 1e6,
               sum_file_sizes(tables) / 1e6, (double)resource_usage.ru_maxrss * 1024 / 1e6);
    morris_tables_free(tables);
    return status ? -1 : cpu;
}

int main(int argc, char **argv)
{
    morris_solve_options options = {.struct_size = sizeof options};
    const char *directory = nullptr;
    long run_count = 1;
    for (int option; (option = getopt(argc, argv, "+vm:t:r:d:")) != -1;) {
        if (option == 'v')
            options.values_only = 1;
        else if (option == 'm' || option == 't')
            *(option == 'm' ? &options.max_men : &options.threads) =
                (uint32_t)strtoul(optarg, nullptr, 10);
        else if (option == 'd')
            directory = optarg;
        else
            run_count = option == 'r' ? strtol(optarg, nullptr, 10) : 0;
    }
    /* A directory that is already solved would take no time at all. */
    if (optind == argc || run_count < 1 ||
        (directory && (run_count > 1 || access(directory, F_OK) == 0))) {
        fputs(usage, stderr);
        return 2;
    }
    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    double library_seconds = -1;
    if (morris_rules_open(argv[optind], nullptr, &rules, &error) == MORRIS_OK)
        library_seconds = time_solves(rules, directory, &options, run_count, &error);
    if (library_seconds < 0)
        fprintf(stderr, "%s\n", morris_error_message(error));
    morris_error_free(error);
    morris_rules_free(rules);
    if (library_seconds < 0 || !argv[optind + 1])
        return library_seconds < 0;
    double peer_seconds = time_peer(argv + optind + 1);
    if (peer_seconds < 0)
        fputs("the peer failed\n", stderr);
    else
        printf("peer: %.4g CPU-s, %.1f times as long\n", peer_seconds,
               peer_seconds / library_seconds);
    return peer_seconds < 0;
}
