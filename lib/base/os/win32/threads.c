/* threads.c: Windows threads. */
#include "base/os_threads.h"

#include <process.h>
#include <windows.h>

static unsigned __stdcall run_thread(void *argument)
{
    const mrs_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool mrs_start_thread(mrs_thread *thread, void *(*run)(void *), void *argument)
{
    *thread = (mrs_thread){.run = run, .argument = argument};
    thread->handle = _beginthreadex(nullptr, 0, run_thread, thread, 0, nullptr);
    return thread->handle != 0;
}

void mrs_join_thread(const mrs_thread *thread)
{
    WaitForSingleObject((HANDLE)thread->handle, INFINITE);
    CloseHandle((HANDLE)thread->handle);
}
