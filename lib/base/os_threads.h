/* os_threads.h: starting and joining threads.
 *
 * There is no mutex. A child process inherits a mutex in the locked state if another thread held it
 * during fork(), so the library's shared data uses atomic operations that never wait. */
#ifndef MRS_OS_THREADS_H
#define MRS_OS_THREADS_H

#include <stdint.h>

/* Private to the back end. It must not move while the thread runs. */
typedef struct mrs_thread {
    uintptr_t handle;
    void *(*run)(void *);
    void *argument;
} mrs_thread;

/* Starts a thread that calls run(argument), with all signals blocked so that they go to the
 * program's own threads. Returns false if the system cannot create one. */
[[nodiscard]] bool mrs_start_thread(mrs_thread *thread, void *(*run)(void *), void *argument);
void mrs_join_thread(const mrs_thread *thread);

#endif
