/* builtin_weights.c: the embedded weights files, which are selected by value fingerprint. */
#include "engine/network.h"

alignas(64) static const uint8_t nine_mens_morris[] = {
#embed "weights/nine-mens-morris.bin"
};

static const uint8_t *const builtin_weights[] = {nine_mens_morris, nullptr};

const uint8_t *mrs_find_builtin_weights(const morris_rules *rules)
{
    for (const uint8_t *const *weights = builtin_weights; *weights; weights++) {
        const mrs_network_header *header = (const mrs_network_header *)*weights;
        uint64_t fingerprint = 0;
        for (size_t i = sizeof header->value_fingerprint; i--;)
            fingerprint = fingerprint << 8 | header->value_fingerprint[i];
        if (fingerprint == rules->value_fingerprint)
            return *weights;
    }
    return nullptr;
}
