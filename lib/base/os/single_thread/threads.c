/* threads.c: a system without threads. Callers then do all the work on the calling thread. */
#include "base/os_threads.h"

bool mrs_start_thread(mrs_thread *, void *(*)(void *), void *)
{
    return false;
}

void mrs_join_thread(const mrs_thread *)
{
}
