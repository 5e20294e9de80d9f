/* ops_body.h: the implementation of ops.h. The including file selects a build of the position code,
 * and defines OPS_NAME as the name of the function table. */
#include "game/ops.h"

#include "base/random.h"
#include "position/turns.h"

constexpr size_t TURN_BUFFER_CAPACITY = 128;
constexpr uint32_t NODES_PER_REPORT = 1 << 16;

MRS_INLINE size_t generate_and_list_steps(const morris_game *game, morris_step *out,
                                          size_t capacity)
{
    mrs_move_set steps;
    size_t count = mrs_generate_steps(game->rules, mrs_get_current_position(game), &steps);
    if (MRS_LIKELY(steps.bitset_count == 1)) {
        mrs_list_bitset_steps(game->rules, steps.bitsets[0], out, 0, capacity);
        return count;
    }
    count = 0;
    for (unsigned i = 0; i < steps.bitset_count; i++) {
        mrs_list_bitset_steps(game->rules, steps.bitsets[i], out, count, capacity);
        count += mrs_popcount(steps.bitsets[i].set);
    }
    return count;
}

static MRS_NOINLINE size_t list_any_steps(const morris_game *game, morris_step *out,
                                          size_t capacity)
{
    return generate_and_list_steps(game, out, capacity);
}

/* The extended generator needs a large stack frame, which a plain placing phase can do without. */
static size_t list_legal_steps(const morris_game *game, morris_step *out, size_t capacity)
{
    if (!MRS_EXTENDED)
        return generate_and_list_steps(game, out, capacity);
    uint64_t points = mrs_find_placings_fast(game->rules, mrs_get_current_position(game));
    if (!points)
        return list_any_steps(game, out, capacity);
    mrs_list_points(game->rules, points, MRS_PLACE, 0, out, 0, capacity);
    return mrs_popcount(points);
}

static size_t list_legal_turns(const morris_game *game, morris_turn *out, size_t capacity)
{
    return mrs_list_turns(game->rules, mrs_get_current_position(game), out, capacity);
}

/* Returns a status, always MORRIS_OK, so that it can be a tail call. */
static MRS_NOINLINE morris_status update_terminal_status(morris_game *game)
{
    const mrs_history_entry *entry = &game->entries[game->top];
    game->terminal_status =
        mrs_get_status_with_draws(game->rules, &entry->position, entry->occurrences);
    return MORRIS_OK;
}

static MRS_NOINLINE morris_status play_any_step(morris_game *game, morris_step step)
{
    mrs_position position = mrs_copy_position(mrs_get_current_position(game));
    if (MRS_UNLIKELY(game->terminal_status || mrs_check_step(game->rules, &position, step)))
        return MORRIS_E_ILLEGAL;
    if (!mrs_reserve_history(game))
        return MORRIS_E_MEMORY;
    mrs_play_step(game->rules, &position, (mrs_step)step);
    mrs_push_position(game, &position, (mrs_step)step);
    return MORRIS_OK;
}

/* The fast path, for a legal placing or move that has no effects and does not end the game. All
 * other cases are tail calls, so this needs no stack frame and keeps the position in registers. */
MRS_INLINE morris_status play_quiet_step(morris_game *game, mrs_step step)
{
    const morris_rules *rules = game->rules;
    if (MRS_EXTENDED && !rules->has_extensions)
        __builtin_unreachable();
    mrs_position position = mrs_copy_position(mrs_get_current_position(game));
    /* Excluding these rare cases here removes their calls and loops from the code below. */
    if (MRS_EXTENDED && MRS_UNLIKELY(rules->has_restrictions || rules->has_irregular_gravity ||
                                     mrs_has_transient_flags(&position)))
        return play_any_step(game, step);
    if (MRS_UNLIKELY(game->terminal_status || !mrs_has_history_capacity(game) ||
                     mrs_check_move(rules, &position, step)))
        return play_any_step(game, step);
    uint64_t other_men = mrs_apply_move(rules, &position, step);
    if (MRS_UNLIKELY(mrs_may_have_effects(rules, &position, other_men, step) ||
                     mrs_needs_turn_start(rules, &position)))
        return play_any_step(game, step);
    mrs_swap_sides(&position);
    uint32_t occurrences = mrs_append_history(game, &position, step);
    if (MRS_UNLIKELY(mrs_get_draw_rule_status(rules, &position, occurrences) ||
                     !mrs_has_move_fast(rules, &position)))
        return update_terminal_status(game);
    return MORRIS_OK;
}

/* These two rebuild `step` from its points, so that its kind is a compile-time constant. */
static MRS_NOINLINE morris_status play_placing(morris_game *game, morris_step step)
{
    return play_quiet_step(game, mrs_make_placing(step & 63));
}

static MRS_NOINLINE morris_status play_move(morris_game *game, morris_step step)
{
    return play_quiet_step(game, MRS_MOVE | (step & 0xfff));
}

static morris_status play_step(morris_game *game, morris_step step)
{
    if (mrs_is_placing(step))
        return play_placing(game, step);
    return mrs_is_move(step) ? play_move(game, step) : play_any_step(game, step);
}

static morris_step choose_random_step(const morris_game *game, uint64_t *seed)
{
    return mrs_choose_random_step(game->rules, mrs_get_current_position(game), seed);
}

/* Keeps the turn that is visited after `skip_count` others. */
typedef struct turn_selector {
    size_t skip_count;
    morris_turn turn;
} turn_selector;

static void select_turn(void *context, morris_turn turn, const mrs_position *)
{
    turn_selector *selector = context;
    if (selector->skip_count-- == 0)
        selector->turn = turn;
}

static morris_turn choose_random_turn(const morris_game *game, uint64_t *seed)
{
    if (!game->rules->max_removals)
        return choose_random_step(game, seed);
    morris_turn turns[TURN_BUFFER_CAPACITY];
    size_t count = list_legal_turns(game, turns, TURN_BUFFER_CAPACITY);
    size_t index = mrs_next_random_below(seed, (uint32_t)count);
    if (index < TURN_BUFFER_CAPACITY)
        return turns[index];
    turn_selector selector = {.skip_count = index};
    mrs_visit_turns(game->rules, mrs_get_current_position(game), select_turn, &selector);
    return selector.turn;
}

/* The generated steps also show whether the side to move is blocked, so the loop avoids the second
 * move generation of mrs_push_position(). */
static bool play_random(morris_game *game, uint64_t *seed, uint64_t max_turn_count)
{
    const morris_rules *rules = game->rules;
    mrs_position position = mrs_copy_position(mrs_get_current_position(game));
    uint32_t occurrences = game->entries[game->top].occurrences;
    uint64_t random_state = *seed;
    while (!mrs_get_material_status(rules, &position) &&
           !mrs_get_draw_rule_status(rules, &position, occurrences) &&
           game->turn_count < max_turn_count) {
        mrs_move_set steps;
        unsigned count = mrs_generate_steps(rules, &position, &steps);
        if (MRS_UNLIKELY(steps.bitsets[0].base == MRS_PASS) &&
            mrs_get_mobility_status(rules, mrs_get_current_position(game)))
            break;
        if (!mrs_reserve_history(game))
            return false;
        mrs_step step = mrs_select_step(&steps, mrs_next_random_below(&random_state, count));
        mrs_play_step(rules, &position, step);
        occurrences = mrs_append_history(game, &position, step);
    }
    game->terminal_status = mrs_get_status_with_draws(rules, &position, occurrences);
    *seed = random_state;
    return true;
}

typedef struct perft_node {
    mrs_perft_state *state;
    unsigned depth;
    bool is_root;
} perft_node;

/* `context` is the leaf count. The empty asm statement reads every word of `after`, so that the
 * compiler cannot skip the playing that `play_leaves` asks for. */
static inline void play_leaf(void *context, morris_turn, const mrs_position *after)
{
#define READ_WORD(word) "g"(after->word),
    __asm__ volatile("" : : MRS_FOR_EACH_BASE_WORD(READ_WORD) "i"(0));
    if (MRS_EXTENSION_STATE)
        __asm__ volatile("" : : MRS_FOR_EACH_EXTENSION_BITBOARD(READ_WORD) "i"(0));
    ++*(uint64_t *)context;
}

static uint64_t count_leaves(const mrs_perft_state *state, const mrs_position *position)
{
    const morris_rules *rules = state->rules;
    if (state->options.play_leaves) {
        uint64_t count = 0;
        mrs_visit_turns(rules, position, play_leaf, &count);
        return count;
    }
    return mrs_list_turns(rules, position, nullptr, 0);
}

static void count_subtree(mrs_perft_state *state, const mrs_position *position, unsigned depth,
                          bool is_root);

static void visit_child(void *context, morris_turn, const mrs_position *after)
{
    const perft_node *node = context;
    mrs_perft_state *state = node->state;
    if (!state->is_canceled && !mrs_get_terminal_status(state->rules, after))
        count_subtree(state, after, node->depth - 1, false);
    state->completed_root_count += node->is_root;
}

static void count_subtree(mrs_perft_state *state, const mrs_position *position, unsigned depth,
                          bool is_root)
{
    if (depth == 1) {
        state->leaf_count += count_leaves(state, position);
        return;
    }
    if (state->options.progress && state->nodes_until_report-- == 0) {
        state->nodes_until_report = NODES_PER_REPORT;
        state->is_canceled = !state->options.progress(
            state->options.context, state->completed_root_count, state->root_count);
    }
    perft_node node = {state, depth, is_root};
    mrs_visit_turns(state->rules, position, visit_child, &node);
}

static void run_perft(mrs_perft_state *state, const mrs_position *position, unsigned depth)
{
    assert(depth >= 1);
    count_subtree(state, position, depth, true);
}

const mrs_game_ops MRS_PER_CPU(OPS_NAME) = {
    .play_step = play_step,
    .list_legal_steps = list_legal_steps,
    .list_legal_turns = list_legal_turns,
    .choose_random_step = choose_random_step,
    .choose_random_turn = choose_random_turn,
    .play_random = play_random,
    .run_perft = run_perft,
};
