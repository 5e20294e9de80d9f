/* limits.c: resource limits on Windows: the machine's, and those of the process's job object. */
#include "base/os_limits.h"

#include "base/bits.h"
#include "base/numeric.h"

#include <windows.h>

static void apply_job_memory_limits(mrs_resource_limits *limits)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job = {};
    if (!QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job,
                                   nullptr))
        return;
    DWORD flags = job.BasicLimitInformation.LimitFlags;
    if (flags & JOB_OBJECT_LIMIT_PROCESS_MEMORY)
        limits->memory_bytes = mrs_min(limits->memory_bytes, job.ProcessMemoryLimit);
    if (flags & JOB_OBJECT_LIMIT_JOB_MEMORY)
        limits->memory_bytes = mrs_min(limits->memory_bytes, job.JobMemoryLimit);
}

/* A job's hard cap is in hundredths of a percent of all the machine's processors. */
static void apply_job_cpu_limit(mrs_resource_limits *limits)
{
    constexpr unsigned FULL_RATE = 10000;
    JOBOBJECT_CPU_RATE_CONTROL_INFORMATION job = {};
    if (!QueryInformationJobObject(nullptr, JobObjectCpuRateControlInformation, &job, sizeof job,
                                   nullptr) ||
        !(job.ControlFlags & JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP))
        return;
    unsigned rate = (unsigned)(job.CpuRate * GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
    limits->processor_count =
        mrs_clamp((rate + FULL_RATE - 1) / FULL_RATE, 1U, limits->processor_count);
}

mrs_resource_limits mrs_read_resource_limits(const char *)
{
    mrs_resource_limits limits = {UINT64_MAX, UINT64_MAX, 1};
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    if (GlobalMemoryStatusEx(&memory)) {
        limits.memory_bytes = memory.ullTotalPhys;
        limits.address_space_bytes = memory.ullAvailVirtual;
    }
    DWORD_PTR process_mask = 0, system_mask = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &process_mask, &system_mask))
        limits.processor_count = process_mask ? mrs_popcount(process_mask)
                                              : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    apply_job_memory_limits(&limits);
    apply_job_cpu_limit(&limits);
    return limits;
}
