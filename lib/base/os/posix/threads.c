/* threads.c: POSIX threads. */
#include "base/os_threads.h"

#include <pthread.h>
#include <signal.h>

static_assert(sizeof(pthread_t) <= sizeof(uintptr_t));

bool mrs_start_thread(mrs_thread *thread, void *(*run)(void *), void *argument)
{
    /* A new thread inherits its creator's signal mask. */
    sigset_t all_signals;
    sigset_t previous_mask;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &previous_mask);
    pthread_t handle = {};
    bool is_started = pthread_create(&handle, nullptr, run, argument) == 0;
    thread->handle = (uintptr_t)handle;
    pthread_sigmask(SIG_SETMASK, &previous_mask, nullptr);
    return is_started;
}

void mrs_join_thread(const mrs_thread *thread)
{
    pthread_join((pthread_t)thread->handle, nullptr);
}
