/* engine.h: the engine handle. docs/internals/engine.md has a map of this directory. */
#ifndef MRS_ENGINE_H
#define MRS_ENGINE_H

#include "engine/root.h"

struct morris_engine {
    morris_rules *rules;
    morris_tables *solved_tables; /* Solved by morris_engine_new() if the game is small, or null. */
    morris_tables *caller_tables; /* From morris_engine_set_tables(), or null. */
    mrs_network network;          /* Its `weights` are null if the engine has no network. */
    mrs_root root;
};

/* Makes `engine` evaluate with `weights`, a weights file for its rules that must outlive it.
 * Returns false, with the handcrafted evaluation selected, if memory ran out. */
[[nodiscard]] bool mrs_set_engine_weights(morris_engine *engine, const uint8_t *weights);

#endif
