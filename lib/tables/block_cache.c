/* block_cache.c: a 16-way set-associative cache with LRU replacement.
 *
 * Each set has a try-lock, which is never held during I/O. A thread that cannot take it after a
 * short spin bypasses the cache and reads the block itself. So a lock that stays held, because its
 * owner was preempted or does not exist in a forked child, only slows the blocks of that one set.
 */
#include "tables/block_cache.h"

#include "base/error.h"
#include "base/os_memory.h"
#include "base/random.h"
#include "tables/block_reader.h"
#include "tables/little_endian.h"
#include "tables/tables.h"

#include <stdlib.h>

constexpr unsigned WAY_COUNT = 16;
constexpr uint32_t MAX_SET_COUNT = 1 << 20;
constexpr size_t MAX_SLAB_BLOCKS = 5400;     /* Just under 32 MiB. */
constexpr unsigned MAX_LOCK_ATTEMPTS = 4096; /* About the time that a block takes to decompress. */

typedef struct cache_entry {
    uint64_t key; /* 0 if the entry is empty. */
    uint8_t *codes;
} cache_entry;

typedef struct cache_set {
    atomic_bool is_locked;
    cache_entry entries[WAY_COUNT]; /* Most recently used first. */
} cache_set;

/* Block buffers come from slabs that double in size. Large slabs are in huge pages, without which
 * nearly every probe would miss the TLB. */
typedef struct block_slab {
    struct block_slab *previous;
    size_t free_count;
    uint8_t blocks[][MRS_BLOCK_BYTES];
} block_slab;

/* What one thread needs to handle a miss. Contexts form an append-only list, and are reused. */
typedef struct decode_context {
    struct decode_context *next;
    atomic_bool is_in_use;
    mrs_block_reader *reader;
    uint8_t *codes; /* The buffer for the next block; null until it is allocated. */
    block_slab *slab;
    size_t allocated_block_count;
} decode_context;

struct mrs_block_cache {
    _Atomic(decode_context *) contexts;
    uint32_t set_count;
    cache_set sets[];
};

mrs_block_cache *mrs_create_block_cache(uint32_t mib)
{
    assert(mib > 0);
    uint64_t set_count =
        mrs_min(((uint64_t)mib << 20) / MRS_BLOCK_BYTES / WAY_COUNT, MAX_SET_COUNT);
    mrs_block_cache *cache = calloc(1, sizeof *cache + (size_t)set_count * sizeof(cache_set));
    if (cache)
        cache->set_count = (uint32_t)set_count;
    return cache;
}

void mrs_destroy_block_cache(mrs_block_cache *cache)
{
    if (!cache)
        return;
    for (decode_context *context = atomic_load(&cache->contexts), *next; context; context = next) {
        next = context->next;
        /* Only in a forked child can a context still be in use. Its state may be inconsistent. */
        if (atomic_load(&context->is_in_use))
            continue;
        for (block_slab *slab = context->slab, *previous; slab; slab = previous) {
            previous = slab->previous;
            mrs_free_pages(nullptr, slab);
        }
        mrs_destroy_block_reader(context->reader);
        free(context);
    }
    free(cache);
}

MRS_INLINE bool try_lock(atomic_bool *lock)
{
    return !atomic_load_explicit(lock, memory_order_relaxed) &&
           !atomic_exchange_explicit(lock, true, memory_order_acquire);
}

MRS_INLINE void unlock(atomic_bool *lock)
{
    atomic_store_explicit(lock, false, memory_order_release);
}

MRS_INLINE bool try_lock_set(cache_set *set)
{
    for (unsigned attempt = 0; attempt < MAX_LOCK_ATTEMPTS; attempt++)
        if (try_lock(&set->is_locked))
            return true;
    return false;
}

/* Returns an idle or new context, or null if memory ran out. Release it by clearing `is_in_use`. */
static decode_context *acquire_context(mrs_block_cache *cache)
{
    decode_context *head = atomic_load(&cache->contexts);
    for (decode_context *context = head; context; context = context->next)
        if (try_lock(&context->is_in_use))
            return context;
    decode_context *context = calloc(1, sizeof *context);
    if (!context)
        return nullptr;
    atomic_init(&context->is_in_use, true);
    do
        context->next = head;
    while (!atomic_compare_exchange_weak(&cache->contexts, &head, context));
    return context;
}

static uint8_t *allocate_block(decode_context *context)
{
    if (!context->slab || !context->slab->free_count) {
        size_t block_count = mrs_min(context->allocated_block_count + 1, MAX_SLAB_BLOCKS);
        block_slab *slab =
            mrs_allocate_pages(nullptr, sizeof *slab + block_count * MRS_BLOCK_BYTES);
        if (!slab)
            return nullptr;
        *slab = (block_slab){context->slab, block_count};
        context->slab = slab;
    }
    context->allocated_block_count++;
    return context->slab->blocks[--context->slab->free_count];
}

static void move_to_front(cache_set *set, unsigned way)
{
    cache_entry entry = set->entries[way];
    for (; way > 0; way--)
        set->entries[way] = set->entries[way - 1];
    set->entries[0] = entry;
}

/* If the locked `set` has the block `key`, makes it the first entry and returns true. */
static bool find_entry(cache_set *set, uint64_t key)
{
    for (unsigned way = 0; way < WAY_COUNT; way++) {
        if (set->entries[way].key == key) {
            move_to_front(set, way);
            return true;
        }
    }
    return false;
}

/* Moves the block in context->codes into the locked `set`. The context gets the evicted buffer. */
static void insert_entry(cache_set *set, uint64_t key, decode_context *context)
{
    move_to_front(set, WAY_COUNT - 1);
    uint8_t *evicted = set->entries[0].codes;
    set->entries[0] = (cache_entry){key, context->codes};
    context->codes = evicted;
}

static uint64_t get_block_key(mrs_entry_location location)
{
    return (location.block + 1) * MRS_MAX_SECTORS + location.sector;
}

static cache_set *get_set(mrs_block_cache *cache, uint64_t key)
{
    return &cache->sets[(mrs_mix_bits(key) >> 32) * cache->set_count >> 32];
}

static unsigned get_code_bits(const morris_tables *tables, mrs_entry_location location)
{
    return mrs_get_sector_file(tables, location.sector)->header.code_bits;
}

static unsigned extract_code(const morris_tables *tables, const uint8_t *codes,
                             mrs_entry_location location)
{
    size_t index = location.code_index;
    unsigned code_bits = get_code_bits(tables, location);
    if (code_bits == 2)
        return codes[index / 4] >> index % 4 * 2 & 3;
    return code_bits == 8 ? codes[index] : (unsigned)mrs_load_le(codes + 2 * index, 2);
}

void mrs_prefetch_cache_set(const morris_tables *tables, mrs_entry_location location)
{
    const cache_set *set = get_set(tables->cache, get_block_key(location));
    /* Most hits are in the first half. */
    for (size_t offset = 0; offset <= sizeof *set / 2; offset += 64)
        __builtin_prefetch((const char *)set + offset);
}

void mrs_prefetch_cached_code(const morris_tables *tables, mrs_entry_location location)
{
    uint64_t key = get_block_key(location);
    cache_set *set = get_set(tables->cache, key);
    if (!try_lock(&set->is_locked))
        return;
    if (find_entry(set, key))
        __builtin_prefetch(set->entries[0].codes +
                           location.code_index * get_code_bits(tables, location) / 8);
    unlock(&set->is_locked);
}

[[nodiscard]] static morris_status handle_miss(decode_context *context, const morris_tables *tables,
                                               mrs_entry_location location, unsigned *code,
                                               morris_error **error)
{
    if (!context->reader)
        context->reader = mrs_create_block_reader();
    if (!context->codes)
        context->codes = allocate_block(context);
    if (!context->reader || !context->codes)
        return mrs_fail_memory(error);
    MRS_TRY(mrs_read_block(context->reader, tables, location.sector, location.block, context->codes,
                           error));
    *code = extract_code(tables, context->codes, location);

    uint64_t key = get_block_key(location);
    cache_set *set = get_set(tables->cache, key);
    if (try_lock_set(set)) {
        /* Another thread may have inserted the same block meanwhile. */
        if (!find_entry(set, key))
            insert_entry(set, key, context);
        unlock(&set->is_locked);
    }
    return MORRIS_OK;
}

morris_status mrs_read_cached_code(const morris_tables *tables, mrs_entry_location location,
                                   unsigned *code, morris_error **error)
{
    uint64_t key = get_block_key(location);
    cache_set *set = get_set(tables->cache, key);
    if (try_lock_set(set)) {
        bool is_hit = find_entry(set, key);
        if (is_hit)
            *code = extract_code(tables, set->entries[0].codes, location);
        unlock(&set->is_locked);
        if (is_hit)
            return MORRIS_OK;
    }
    decode_context *context = acquire_context(tables->cache);
    if (!context)
        return mrs_fail_memory(error);
    morris_status status = handle_miss(context, tables, location, code, error);
    unlock(&context->is_in_use);
    return status;
}
