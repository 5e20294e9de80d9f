/* limits.c: resource limits on POSIX systems, and from Linux's cgroups of versions 1 and 2.
 *
 * /proc/self/cgroup gives the process's path in each cgroup hierarchy, and /proc/self/mountinfo
 * says where each hierarchy is mounted. A limit on any ancestor applies too: systemd and Slurm set
 * theirs above the process's own cgroup. A file that is missing or malformed sets no limit. */
#define _GNU_SOURCE /* NOLINT: the C library's own name, for sched_getaffinity(). */

#include "base/os_limits.h"

#include "base/numeric.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

constexpr size_t PATH_SIZE = 4096;

static FILE *open_in(const char *directory, const char *name)
{
    char path[PATH_SIZE];
    int length = snprintf(path, sizeof path, "%s/%s", directory, name);
    return length > 0 && (size_t)length < sizeof path ? fopen(path, "re") : nullptr;
}

/* The number at `field_index` in the first line of a file of space-separated numbers. Returns 0 if
 * there is none, as for "max" and "-1", which both mean no limit. */
static uint64_t read_number(const char *directory, const char *name, unsigned field_index)
{
    char line[256] = "";
    FILE *file = open_in(directory, name);
    if (!file)
        return 0;
    const char *field = fgets(line, sizeof line, file);
    fclose(file);
    for (; field && field_index > 0; field_index--) {
        field = strchr(field, ' ');
        field = field ? field + 1 : nullptr;
    }
    return field && *field >= '0' && *field <= '9' ? strtoull(field, nullptr, 10) : 0;
}

static void apply_memory_limit(mrs_resource_limits *limits, uint64_t bytes)
{
    if (bytes)
        limits->memory_bytes = mrs_min(limits->memory_bytes, bytes);
}

/* The cgroup may run for `quota` microseconds of CPU time in every `period`. */
static void apply_cpu_quota(mrs_resource_limits *limits, uint64_t quota, uint64_t period)
{
    if (quota && period)
        limits->processor_count =
            (unsigned)mrs_min((uint64_t)limits->processor_count, (quota - 1) / period + 1);
}

/* Applies the limits in one cgroup's `directory`. `controller` is "" for version 2. */
static void apply_cgroup(mrs_resource_limits *limits, const char *directory, const char *controller)
{
    if (strcmp(controller, "memory") == 0) {
        apply_memory_limit(limits, read_number(directory, "memory.limit_in_bytes", 0));
    } else if (strcmp(controller, "cpu") == 0) {
        apply_cpu_quota(limits, read_number(directory, "cpu.cfs_quota_us", 0),
                        read_number(directory, "cpu.cfs_period_us", 0));
    } else {
        apply_memory_limit(limits, read_number(directory, "memory.max", 0));
        /* Above memory.high a process is not killed, but throttled almost to a halt. */
        apply_memory_limit(limits, read_number(directory, "memory.high", 0));
        apply_cpu_quota(limits, read_number(directory, "cpu.max", 0),
                        read_number(directory, "cpu.max", 1));
    }
}

/* Whether the comma-separated `list` has `item`. An empty list has the empty item. */
static bool has_list_item(const char *list, const char *item)
{
    for (;; list++) {
        size_t length = strcspn(list, ",");
        if (length == strlen(item) && strncmp(list, item, length) == 0)
            return true;
        list += length;
        if (!*list)
            return false;
    }
}

/* Finds the process's cgroup for `controller`, from lines of the form "ID:CONTROLLERS:PATH".
 * Returns a pointer into `line`, or null. */
static const char *find_cgroup_path(const char *root_directory, const char *controller,
                                    char line[static PATH_SIZE])
{
    FILE *file = open_in(root_directory, "proc/self/cgroup");
    if (!file)
        return nullptr;
    const char *path = nullptr;
    while (!path && fgets(line, PATH_SIZE, file)) {
        char *cursor = line;
        strsep(&cursor, ":");
        const char *controllers = strsep(&cursor, ":");
        if (cursor && has_list_item(controllers, controller))
            path = strsep(&cursor, "\n");
    }
    fclose(file);
    return path;
}

/* Applies the process's cgroup and its ancestors in one hierarchy, whose directory `mount_root` is
 * mounted on `mount_point`. A container usually mounts only its own subtree. */
static void apply_hierarchy(mrs_resource_limits *limits, const char *root_directory,
                            const char *mount_root, const char *mount_point, const char *controller)
{
    char line[PATH_SIZE];
    const char *path = find_cgroup_path(root_directory, controller, line);
    size_t root_length = strcmp(mount_root, "/") == 0 ? 0 : strlen(mount_root);
    if (!path || strncmp(path, mount_root, root_length) != 0 ||
        (path[root_length] && path[root_length] != '/'))
        return;
    path += root_length;
    char directory[PATH_SIZE];
    int length = snprintf(directory, sizeof directory, "%s%s%s", root_directory, mount_point,
                          strcmp(path, "/") == 0 ? "" : path);
    if (length < 0 || (size_t)length >= sizeof directory)
        return;
    char *relative_path = directory + strlen(root_directory) + strlen(mount_point);
    for (;;) {
        apply_cgroup(limits, directory, controller);
        char *last_slash = strrchr(relative_path, '/');
        if (!last_slash)
            return;
        *last_slash = '\0';
    }
}

/* Decodes, in place, the octal escapes such as "\040" with which mountinfo writes a path. */
static char *unescape_path(char *path)
{
    char *out = path;
    for (const char *in = path; *in; in++) {
        bool is_escape = *in == '\\' && strspn(in + 1, "01234567") >= 3;
        *out++ = is_escape ? (char)((in[1] - '0') << 6 | (in[2] - '0') << 3 | (in[3] - '0')) : *in;
        in += is_escape ? 3 : 0;
    }
    *out = '\0';
    return path;
}

/* `line` is "ID PARENT DEVICE ROOT MOUNT_POINT OPTIONS... - TYPE SOURCE SUPER_OPTIONS". */
static void apply_mount(mrs_resource_limits *limits, const char *root_directory, char *line)
{
    char *tail = strstr(line, " - cgroup");
    if (!tail)
        return;
    *tail = '\0';
    tail += strlen(" - ");
    const char *type = strsep(&tail, " ");
    strsep(&tail, " ");
    const char *options = strsep(&tail, "\n");
    char *fields[5];
    for (size_t i = 0; i < 5; i++)
        fields[i] = strsep(&line, " ");
    if (!fields[4] || !options)
        return;
    const char *mount_root = unescape_path(fields[3]);
    const char *mount_point = unescape_path(fields[4]);
    if (strcmp(type, "cgroup2") == 0)
        apply_hierarchy(limits, root_directory, mount_root, mount_point, "");
    if (has_list_item(options, "memory"))
        apply_hierarchy(limits, root_directory, mount_root, mount_point, "memory");
    if (has_list_item(options, "cpu"))
        apply_hierarchy(limits, root_directory, mount_root, mount_point, "cpu");
}

/* What is left of the limit on `resource`. /proc/self/statm has its use, in pages, at
 * `statm_field_index`. */
static uint64_t get_remaining_rlimit(const char *root_directory, uint8_t resource,
                                     unsigned statm_field_index)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    uint64_t used_bytes = read_number(root_directory, "proc/self/statm", statm_field_index) *
                          (uint64_t)sysconf(_SC_PAGESIZE);
    return limit.rlim_cur > used_bytes ? limit.rlim_cur - used_bytes : 0;
}

static unsigned count_allowed_processors(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    return (unsigned)mrs_max(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

mrs_resource_limits mrs_read_resource_limits(const char *root_directory)
{
    long page_count = sysconf(_SC_PHYS_PAGES);
    mrs_resource_limits limits = {
        .memory_bytes =
            page_count > 0 ? (uint64_t)page_count * (uint64_t)sysconf(_SC_PAGESIZE) : UINT64_MAX,
        .address_space_bytes = mrs_min(get_remaining_rlimit(root_directory, RLIMIT_AS, 0),
                                       get_remaining_rlimit(root_directory, RLIMIT_DATA, 5)),
        .processor_count = count_allowed_processors(),
    };
    FILE *mounts = open_in(root_directory, "proc/self/mountinfo");
    if (!mounts)
        return limits;
    for (char line[PATH_SIZE]; fgets(line, sizeof line, mounts);)
        apply_mount(&limits, root_directory, line);
    fclose(mounts);
    return limits;
}
