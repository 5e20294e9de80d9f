/* A child that is forked while other threads probe can continue to use the same tables. */
#include "solver/solver_helpers.h"
#include "tables/probe.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int THREAD_COUNT = 2;
constexpr int FORK_COUNT = 30;

typedef struct shared_state {
    morris_tables *tables;
    atomic_bool should_stop;
} shared_state;

/* Probes positions from all over the tables. Returns a hash of the results, or 0 on a failure. */
static uint64_t probe_all_sectors(const morris_tables *tables)
{
    uint64_t hash = 1;
    for (size_t sector = 0; sector < morris_tables_sector_count(tables); sector++) {
        uint64_t size = 0;
        if (mrs_get_sector_size(tables, sector, &size, nullptr))
            return 0;
        for (uint64_t index = 0; index < size; index += 1999) {
            mrs_position position;
            mrs_probe_result result;
            mrs_get_sector_position(tables, sector, index, &position);
            if (mrs_probe_position(tables, &position, &result, nullptr))
                return 0;
            hash = hash * 31 + (uint64_t)(result.value + 8 * (result.distance + 1));
        }
    }
    return hash;
}

static void *probe_until_stopped(void *argument)
{
    shared_state *shared = argument;
    while (!atomic_load(&shared->should_stop))
        probe_all_sectors(shared->tables);
    return nullptr;
}

/* The cache is smaller than the tables, so the threads keep inserting and evicting blocks. */
static void a_forked_child_can_probe_shared_tables(void **state)
{
    morris_tables *solved = solve_game("five-mens-morris", nullptr, *state, nullptr);
    uint64_t expected = probe_all_sectors(solved);
    assert_true(expected != 0);
    shared_state shared = {};
    morris_tables_options options = {.struct_size = sizeof options, .cache_mib = 1};
    assert_ok(
        morris_tables_open(morris_tables_rules(solved), *state, &options, &shared.tables, nullptr));
    pthread_t threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, probe_until_stopped, &shared), 0);
    int failure_count = 0;
    for (int i = 0; i < FORK_COUNT && !failure_count; i++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(60); /* Ends a child that has deadlocked. */
            _exit(probe_all_sectors(shared.tables) != expected);
        }
        int status = 0;
        failure_count += waitpid(child, &status, 0) != child || status != 0;
    }
    atomic_store(&shared.should_stop, true);
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], nullptr);
    assert_int_equal(failure_count, 0);
    morris_tables_free(shared.tables);
    morris_tables_free(solved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {directory_test(a_forked_child_can_probe_shared_tables)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
