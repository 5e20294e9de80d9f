/* oracle.c: see oracle.h. It runs value iteration over the graph of steps. A position whose next
 * occurrence would draw counts as a draw; other repetitions cannot lie on a shortest win. */
#include "oracle.h"

#include <stdlib.h>
#include <string.h>

constexpr int32_t NO_WIN = 1 << 20;
constexpr size_t MAX_STEPS = 128;
constexpr size_t MAX_HISTORY = 512;

typedef struct game_state {
    uint64_t key;           /* Of the position text, which includes the quiet count. */
    uint64_t position_hash; /* Of what the repetition rule compares. */
    morris_side side, winner;
    bool is_over, is_repetition;
    uint32_t first_edge, edge_count;
    int32_t distances[2]; /* The turns in which each side can force a win. */
} game_state;

struct oracle {
    morris_game *game;
    game_state *states;
    uint32_t *slots, *edges;
    uint32_t state_count, max_state_count, slot_count, edge_count;
};

static uint64_t get_state_key(const morris_game *game)
{
    uint64_t key = 14695981039346656037U;
    for (const char *text = get_position_text(game); *text; text++)
        key = (key ^ (unsigned char)*text) * 1099511628211U;
    return key;
}

/* The slot that holds the index + 1 of the state with `key`, or the empty slot for it. */
static uint32_t *find_slot(const oracle *self, uint64_t key)
{
    size_t index = (size_t)(key % self->slot_count);
    while (self->slots[index] && self->states[self->slots[index] - 1].key != key)
        index = (index + 1) % self->slot_count;
    return &self->slots[index];
}

/* Adds the state of self->game and all that follow. Returns its index + 1, or 0 at the limit. */
static uint32_t add_states(oracle *self)
{
    uint64_t key = get_state_key(self->game);
    uint32_t *slot = find_slot(self, key);
    if (*slot || self->state_count == self->max_state_count)
        return *slot;
    morris_step steps[MAX_STEPS];
    uint32_t step_count = (uint32_t)morris_game_legal_steps(self->game, steps, MAX_STEPS);
    assert_true(step_count <= MAX_STEPS);
    game_state *state = &self->states[self->state_count];
    *state = (game_state){.key = key,
                          .position_hash = morris_game_hash(self->game),
                          .side = morris_game_side(self->game),
                          .winner = morris_game_winner(self->game),
                          .is_over = morris_game_outcome(self->game),
                          .first_edge = self->edge_count,
                          .edge_count = step_count};
    *slot = ++self->state_count;
    self->edge_count += step_count;
    for (uint32_t i = 0; i < step_count; i++) {
        assert_ok(morris_game_play_step(self->game, steps[i]));
        uint32_t successor = add_states(self);
        assert_ok(morris_game_undo_step(self->game));
        if (!successor)
            return 0;
        self->edges[state->first_edge + i] = successor - 1;
    }
    return *slot;
}

oracle *create_oracle(morris_game *start, uint32_t max_state_count)
{
    oracle *self = malloc(sizeof *self);
    assert_non_null(self);
    *self = (oracle){.game = start,
                     .states = malloc(max_state_count * sizeof *self->states),
                     .slots = calloc(2 * max_state_count + 1, sizeof *self->slots),
                     .edges = malloc(max_state_count * MAX_STEPS * sizeof *self->edges),
                     .max_state_count = max_state_count,
                     .slot_count = 2 * max_state_count + 1};
    assert_true(self->states && self->slots && self->edges);
    if (add_states(self))
        return self;
    free_oracle(self);
    return nullptr;
}

void free_oracle(oracle *self)
{
    morris_game_free(self->game);
    free(self->states);
    free(self->slots);
    free(self->edges);
    free(self);
}

static const game_state *get_current_state(const oracle *self)
{
    uint32_t slot = *find_slot(self, get_state_key(self->game));
    assert_int_not_equal(slot, 0);
    return &self->states[slot - 1];
}

/* The distance for `winner` through the step or turn from `state` to `next`. */
static int32_t get_distance_through(const game_state *state, const game_state *next,
                                    morris_side winner)
{
    bool ends_turn = next->side != state->side;
    if ((next->is_repetition && ends_turn) || next->distances[winner] == NO_WIN)
        return NO_WIN;
    return next->distances[winner] + ends_turn;
}

static bool relax_state(const oracle *self, game_state *state, morris_side winner)
{
    int32_t best = state->side == winner ? NO_WIN : 0;
    for (uint32_t i = 0; i < state->edge_count; i++) {
        const game_state *next = &self->states[self->edges[state->first_edge + i]];
        int32_t distance = get_distance_through(state, next, winner);
        if (state->side == winner ? distance < best : distance > best)
            best = distance;
    }
    bool has_changed = best != state->distances[winner];
    state->distances[winner] = best;
    return has_changed;
}

void solve_for_history(oracle *self, const morris_game *game, uint32_t repetition)
{
    morris_step steps[MAX_HISTORY];
    uint64_t hashes[MAX_HISTORY + 1];
    size_t step_count = morris_game_played_steps(game, steps, MAX_HISTORY);
    assert_true(step_count <= MAX_HISTORY);
    morris_game_reset(self->game);
    hashes[0] = morris_game_hash(self->game);
    for (size_t i = 0; i < step_count; i++) {
        assert_ok(morris_game_play_step(self->game, steps[i]));
        hashes[i + 1] = morris_game_hash(self->game);
    }
    for (game_state *state = self->states; state < self->states + self->state_count; state++) {
        uint32_t occurrences = 0;
        for (size_t i = 0; i <= step_count; i++)
            occurrences += hashes[i] == state->position_hash;
        state->is_repetition = repetition && occurrences + 1 >= repetition && !state->is_over;
        for (morris_side side = 0; side < 2; side++)
            state->distances[side] = state->winner == side ? 0 : NO_WIN;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = self->state_count; i--;)
            for (morris_side side = 0; side < 2 && !self->states[i].is_over; side++)
                has_changed |= relax_state(self, &self->states[i], side);
    }
}

bool has_long_win(oracle *self)
{
    solve_for_history(self, self->game, 0);
    for (const game_state *state = self->states; state < self->states + self->state_count; state++)
        if (state->distances[!state->side] >= 4 && state->distances[!state->side] != NO_WIN)
            return true;
    return false;
}

static exact_value make_value(int32_t win_distance, int32_t loss_distance)
{
    return win_distance != NO_WIN    ? (exact_value){MORRIS_VALUE_WIN, win_distance}
           : loss_distance != NO_WIN ? (exact_value){MORRIS_VALUE_LOSS, loss_distance}
                                     : (exact_value){MORRIS_VALUE_DRAW, MORRIS_DISTANCE_NONE};
}

exact_value get_true_value(oracle *self)
{
    const game_state *state = get_current_state(self);
    return make_value(state->distances[state->side], state->distances[!state->side]);
}

exact_value get_true_turn_value(oracle *self, morris_turn turn)
{
    const game_state *state = get_current_state(self);
    morris_step steps[16];
    size_t step_count = morris_turn_steps(turn, steps, 16);
    for (size_t i = 0; i < step_count; i++)
        assert_ok(morris_game_play_step(self->game, steps[i]));
    const game_state *next = get_current_state(self);
    while (step_count--)
        assert_ok(morris_game_undo_step(self->game));
    return make_value(get_distance_through(state, next, state->side),
                      get_distance_through(state, next, !state->side));
}

bool can_win_within(morris_game *game, morris_side side, int turn_count)
{
    if (morris_game_outcome(game) || !turn_count)
        return morris_game_winner(game) == side;
    morris_step steps[MAX_STEPS];
    size_t step_count = morris_game_legal_steps(game, steps, MAX_STEPS);
    morris_side mover = morris_game_side(game);
    bool is_attacker = mover == side, wins = !is_attacker;
    for (size_t i = 0; i < step_count && wins != is_attacker; i++) {
        assert_ok(morris_game_play_step(game, steps[i]));
        wins = can_win_within(game, side, turn_count - (morris_game_side(game) != mover));
        assert_ok(morris_game_undo_step(game));
    }
    return wins;
}
