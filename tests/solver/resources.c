/* The default limits of a solve, from mock /proc and /sys trees in a temporary directory. */
#include "base/os_files.h"
#include "base/os_limits.h"
#include "solver/solve.h"
#include "solver/solver_helpers.h"

#include <stdio.h>
#include <string.h>

#define V2_MOUNT "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"

/* Writes `text` to `path` below `root`, creating its directories. */
static void write_mock(const char *root, const char *path, const char *text)
{
    char directory[PATH_SIZE];
    format_subdirectory(directory, root, path);
    *strrchr(directory, '/') = '\0';
    assert_int_equal(mrs_create_directories(directory), 0);
    write_file(join_path(root, path), text, strlen(text));
}

static void write_process_files(const char *root, const char *mountinfo, const char *cgroup)
{
    write_mock(root, "proc/self/mountinfo", mountinfo);
    write_mock(root, "proc/self/cgroup", cgroup);
}

static void nested_version_2_cgroups_give_their_minimum(void **state)
{
    write_process_files(*state, "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n" V2_MOUNT,
                        "0::/user.slice/job.scope/task\n");
    write_mock(*state, "sys/fs/cgroup/user.slice/memory.max", "300000000\n");
    write_mock(*state, "sys/fs/cgroup/user.slice/job.scope/memory.max", "500000000\n");
    write_mock(*state, "sys/fs/cgroup/user.slice/job.scope/cpu.max", "50000 100000\n");
    write_mock(*state, "sys/fs/cgroup/user.slice/job.scope/task/memory.max", "max\n");
    write_mock(*state, "sys/fs/cgroup/user.slice/job.scope/task/cpu.max", "max 100000\n");
    write_mock(*state, "sys/fs/cgroup/other.slice/memory.max", "1000\n");
    assert_int_equal(mrs_read_resource_limits(*state).memory_bytes, 300000000);
    assert_int_equal(mrs_read_resource_limits(*state).processor_count, 1);
    write_mock(*state, "sys/fs/cgroup/user.slice/job.scope/task/memory.high", "200000000\n");
    assert_int_equal(mrs_read_resource_limits(*state).memory_bytes, 200000000);
}

static void a_container_sees_its_cgroup_as_the_root(void **state)
{
    unsigned processor_count = mrs_read_resource_limits(*state).processor_count;
    write_process_files(*state, V2_MOUNT, "0::/\n");
    write_mock(*state, "sys/fs/cgroup/memory.max", "268435456\n");
    write_mock(*state, "sys/fs/cgroup/cpu.max", "150000 100000\n");
    assert_int_equal(mrs_read_resource_limits(*state).memory_bytes, 268435456);
    assert_int_equal(mrs_read_resource_limits(*state).processor_count, processor_count > 1 ? 2 : 1);
}

static void version_1_has_a_hierarchy_for_each_controller(void **state)
{
    write_process_files(
        *state,
        "31 25 0:27 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
        "32 25 0:28 /docker/abc /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
        "33 25 0:29 / /my\\040cgroups rw master:9 - cgroup cgroup rw,memory\n",
        "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n3:memory:/slurm/job_7/step_0\n0::/\n");
    write_mock(*state, "my cgroups/memory.limit_in_bytes", "9223372036854771712\n");
    write_mock(*state, "my cgroups/slurm/job_7/memory.limit_in_bytes", "400000000\n");
    write_mock(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    write_mock(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    assert_int_equal(mrs_read_resource_limits(*state).memory_bytes, 400000000);
    assert_int_equal(mrs_read_resource_limits(*state).processor_count, 1);
}

static void unlimited_or_malformed_files_set_no_limit(void **state)
{
    mrs_resource_limits expected = mrs_read_resource_limits(*state);
    write_process_files(*state,
                        V2_MOUNT "x - cgroup\n34 25 0:30 / /cpu rw - cgroup cgroup rw,cpu\n",
                        "nonsense\n1:cpu:/\n0::/a\n");
    write_mock(*state, "sys/fs/cgroup/a/memory.max", "");
    write_mock(*state, "sys/fs/cgroup/a/cpu.max", "100000");
    write_mock(*state, "cpu/cpu.cfs_quota_us", "-1\n");
    write_mock(*state, "cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(mrs_read_resource_limits(*state).memory_bytes, expected.memory_bytes);
    assert_int_equal(mrs_read_resource_limits(*state).processor_count, expected.processor_count);
}

static void a_solve_gets_seven_eighths_of_the_limit(void **state)
{
    write_process_files(*state, V2_MOUNT, "0::/job\n");
    write_mock(*state, "sys/fs/cgroup/job/memory.max", "80000000\n");
    morris_rules *rules = load_rules("morris", nullptr);
    morris_error *error = nullptr;
    assert_failed(mrs_solve(rules, join_path(*state, "tables"), SOLVE_OPTIONS(.max_men = 9),
                            (mrs_solve_thresholds){.root_directory = *state}, nullptr, &error),
                  &error, MORRIS_E_LIMIT, "the limit on memory is 70 MB");
    morris_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        directory_test(nested_version_2_cgroups_give_their_minimum),
        directory_test(a_container_sees_its_cgroup_as_the_root),
        directory_test(version_1_has_a_hierarchy_for_each_controller),
        directory_test(unlimited_or_malformed_files_set_no_limit),
        directory_test(a_solve_gets_seven_eighths_of_the_limit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
