/* glue.c: what engine.wasm needs besides the public API: function pointers that call JavaScript,
 * and network weights that JavaScript downloads. */
#include <morris/morris.h>

#include "engine/network.h"

#include <stdlib.h>

[[clang::import_name("on_progress")]] void on_progress(uint64_t done, uint64_t total);
[[clang::import_name("on_analysis")]] void on_analysis(const morris_analysis *analysis);

[[clang::export_name("get_progress_callback")]] morris_progress_fn get_progress_callback(void);
[[clang::export_name("get_analysis_callback")]] morris_analysis_fn get_analysis_callback(void);
[[clang::export_name("allocate_weights")]] uint8_t *allocate_weights(size_t size);

static bool forward_progress(void *, uint64_t done, uint64_t total)
{
    on_progress(done, total);
    return true;
}

static bool forward_analysis(void *, const morris_analysis *analysis)
{
    on_analysis(analysis);
    return true;
}

morris_progress_fn get_progress_callback(void)
{
    return forward_progress;
}

morris_analysis_fn get_analysis_callback(void)
{
    return forward_analysis;
}

/* The weights for the one set of rules that this instance serves, or null if it has none. */
static uint8_t *weights;

uint8_t *allocate_weights(size_t size)
{
    constexpr size_t ALIGNMENT = 64;
    return weights = aligned_alloc(ALIGNMENT, (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
}

/* With this definition, the linker omits the library's own and the weights that it embeds. */
const uint8_t *mrs_find_builtin_weights(const morris_rules *)
{
    return weights;
}
