/* slot.c: the memory of a slot's log, and conversions between slots and games. */
#include "batch/slot.h"

#include "base/numeric.h"

#include <stdlib.h>

/* The most that a morris_game's history can hold, so that every log can be replayed. */
static constexpr size_t MAX_LOG_LENGTH = SIZE_MAX > UINT32_MAX ? 1U << 30 : 1U << 24;

/* Switches to `log`, which already holds the first `length` steps. */
static void replace_log(mrs_slot *slot, mrs_step *log, size_t capacity, size_t length)
{
    size_t remaining_step_count =
        slot->log_limit > slot->log_end ? (size_t)(slot->log_limit - slot->log_end) : 0;
    if (slot->log != slot->base_log)
        free(slot->log);
    slot->log = log;
    slot->log_capacity = (uint32_t)capacity;
    slot->log_end = log + length;
    slot->log_limit = log + mrs_min(length + remaining_step_count, capacity);
}

void mrs_init_slot(mrs_slot *slot, mrs_step *base_log, uint32_t capacity)
{
    slot->log = slot->log_end = slot->log_limit = slot->base_log = base_log;
    slot->log_capacity = slot->base_log_capacity = capacity;
}

static void release_game(mrs_slot *slot)
{
    if (slot->game)
        morris_game_free(slot->game);
    slot->game = nullptr;
    slot->replay_count = 0;
}

void mrs_release_slot_memory(mrs_slot *slot)
{
    release_game(slot);
    replace_log(slot, slot->base_log, slot->base_log_capacity, 0);
}

bool mrs_reserve_log(mrs_slot *slot, size_t step_count)
{
    if (step_count <= slot->log_capacity)
        return true;
    if (step_count > MAX_LOG_LENGTH)
        return false;
    size_t capacity = mrs_clamp(2 * (size_t)slot->log_capacity, step_count, MAX_LOG_LENGTH);
    mrs_step *log = malloc(capacity * sizeof *log);
    if (!log)
        return false;
    size_t length = mrs_get_log_length(slot);
    replace_log(slot, memcpy(log, slot->log, length * sizeof *log), capacity, length);
    return true;
}

void mrs_shrink_log(mrs_slot *slot)
{
    size_t length = mrs_get_log_length(slot);
    if (slot->log != slot->base_log && length < slot->base_log_capacity)
        replace_log(slot, memcpy(slot->base_log, slot->log, length * sizeof *slot->log),
                    slot->base_log_capacity, length);
}

void mrs_set_slot_position(const morris_rules *rules, mrs_slot *slot, const mrs_position *position,
                           mrs_terminal_status terminal_status, bool can_repeat)
{
    mrs_release_slot_memory(slot);
    slot->first_position = slot->position = *position;
    slot->terminal_status = terminal_status;
    slot->uncounted_step_count = 0;
    if (!can_repeat)
        return;
    mrs_clear_filter(slot);
    mrs_insert_position(rules, slot, position);
}

void mrs_set_slot_game(mrs_slot *slot, const morris_game *game)
{
    uint32_t step_count = game->top - MRS_FIRST_ENTRY;
    assert(step_count <= slot->log_capacity);
    for (uint32_t i = 0; i < step_count; i++)
        slot->log[i] = game->entries[MRS_FIRST_ENTRY + 1 + i].step;
    slot->log_end = slot->log + step_count;
    slot->uncounted_step_count = step_count;
    slot->first_position = game->entries[MRS_FIRST_ENTRY].position;
    slot->position = *mrs_get_current_position(game);
    slot->terminal_status = game->terminal_status;
    mrs_clear_filter(slot);
    for (uint32_t i = game->entries[game->top].last_irreversible_index; i <= game->top; i++)
        mrs_insert_position(game->rules, slot, &game->entries[i].position);
    /* Last, because `game` may be the slot's own. */
    release_game(slot);
}

void mrs_copy_slot(mrs_slot *slot, const mrs_slot *source)
{
    if (slot == source)
        return;
    size_t step_count = mrs_get_log_length(source);
    assert(step_count <= slot->log_capacity);
    release_game(slot);
    memcpy(slot->log, source->log, step_count * sizeof *slot->log);
    slot->log_end = slot->log + step_count;
    slot->uncounted_step_count = source->uncounted_step_count;
    slot->first_position = source->first_position;
    slot->position = source->position;
    slot->terminal_status = source->terminal_status;
    memcpy(slot->filter, source->filter, sizeof slot->filter);
}

bool mrs_replay_slot(const morris_rules *rules, const mrs_slot *slot, morris_game **game)
{
    morris_status status = *game ? MORRIS_OK : mrs_create_game(rules, &slot->first_position, game);
    if (status || !*game)
        return false;
    for (size_t i = (*game)->top - MRS_FIRST_ENTRY; i < mrs_get_log_length(slot); i++)
        if (morris_game_play_step(*game, slot->log[i]))
            return false;
    /* The log does not record a resignation or an agreed draw. */
    if (slot->terminal_status)
        (*game)->terminal_status = slot->terminal_status;
    return true;
}

morris_game *mrs_get_slot_game(const morris_rules *rules, mrs_slot *slot)
{
    return mrs_replay_slot(rules, slot, &slot->game) ? slot->game : nullptr;
}
