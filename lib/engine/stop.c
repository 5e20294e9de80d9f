/* stop.c: an atomic flag with which any thread can stop a search. */
#include "engine/stop.h"

#include <stdatomic.h>
#include <stdlib.h>

struct morris_stop {
    atomic_int is_requested;
};

morris_status morris_stop_new(morris_stop **out)
{
    if (!out)
        return MORRIS_E_ARGUMENT;
    *out = malloc(sizeof **out);
    if (!*out)
        return MORRIS_E_MEMORY;
    atomic_init(&(*out)->is_requested, 0);
    return MORRIS_OK;
}

void morris_stop_request(morris_stop *stop)
{
    if (stop)
        atomic_store(&stop->is_requested, 1);
}

void morris_stop_free(morris_stop *stop)
{
    free(stop);
}

bool mrs_is_stop_requested(const morris_stop *stop)
{
    return stop && atomic_load(&stop->is_requested);
}
