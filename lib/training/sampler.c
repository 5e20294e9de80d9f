/* sampler.c: most nodes of a search follow a sound game by one or two poor turns. So the samples
 * are the successors of the positions in games whose players range from greedy to random. */
#include "training/sampler.h"

#include "base/error.h"
#include "base/random.h"
#include "engine/eval_handcrafted.h"
#include "position/terminal.h"
#include "position/turns.h"
#include "rules/predicates.h"
#include "tables/exact.h"

#include <stdlib.h>

/* A game is cut off after this many quiet turns, since more would yield near duplicates. */
constexpr uint32_t MAX_QUIET_TURNS = 24;
/* A turn with flying counts as this many, because flying is easy to learn and slow to sample. */
constexpr uint32_t FLIGHT_COST = 6;
/* The first turns have few distinct positions, and so are sampled less. */
constexpr uint32_t OPENING_TURN_COUNT = 6;
/* The expected samples from a turn of the moving phase, if all its successors are uncertain. */
constexpr uint32_t SAMPLES_PER_TURN = 3;
constexpr uint32_t CERTAIN_SAMPLE_DIVISOR = 3;
/* A position is uncertain if the magnitude of the network's score is in this range. */
constexpr int MIN_UNCERTAIN_SCORE = 12;
constexpr int MAX_UNCERTAIN_SCORE = 330;
/* Balanced endgames are rare in noisy play, so one game in this many skips to one. */
constexpr uint32_t ENDGAME_ONE_IN = 3;
constexpr uint32_t ENDGAME_SIZE_COUNT = 4;
constexpr size_t MAX_GAMES_WITHOUT_SAMPLE = 100'000;

typedef struct policy {
    bool uses_network;
    uint32_t noise, random_percent;
} policy;

typedef struct sampler {
    const morris_rules *rules;
    const mrs_network *network;
    mrs_network_eval_fn *evaluate_network;
    mrs_handcrafted_eval_fn *evaluate_handcrafted;
    mrs_sample_list samples;
    size_t count;
    uint64_t *seed;
    /* The state of the turn that is being chosen. */
    policy policy;
    uint32_t probability; /* That an uncertain successor is sampled, in 65,536ths. */
    int best_score;
    mrs_position best;
} sampler;

static void maybe_add_sample(sampler *self, const mrs_position *position, bool is_uncertain)
{
    /* A sample cannot store the state of the extensions. */
    if (self->rules->has_extensions && mrs_has_extra_state(position))
        return;
    if (self->count < self->samples.count &&
        mrs_next_random_below(self->seed, is_uncertain ? 65536 : 65536 * CERTAIN_SAMPLE_DIVISOR) <
            self->probability)
        self->samples.items[self->count++] = (mrs_sample){.own = position->own,
                                                          .opponent = position->opponent,
                                                          .own_hand = position->own_hand,
                                                          .opponent_hand = position->opponent_hand,
                                                          .side = position->side};
}

static void score_successor(void *context, morris_turn, const mrs_position *after)
{
    sampler *self = context;
    /* Turns that end the game are never played, so that it yields more samples. */
    if (mrs_get_terminal_status(self->rules, after))
        return;
    int score = self->policy.uses_network ? -self->evaluate_network(self->network, after)
                                          : -self->evaluate_handcrafted(self->rules, after);
    maybe_add_sample(self, after,
                     !self->network->weights ||
                         (self->policy.uses_network && abs(score) >= MIN_UNCERTAIN_SCORE &&
                          abs(score) <= MAX_UNCERTAIN_SCORE));
    score += (int)mrs_next_random_below(self->seed, self->policy.noise);
    if (score > self->best_score) {
        self->best_score = score;
        self->best = *after;
    }
}

static policy choose_policy(const sampler *self)
{
    static const uint32_t noises[] = {8, 20, 50, 120}, percents[] = {1, 4, 10, 25};
    policy result = {.uses_network =
                         mrs_next_random_below(self->seed, 4) && self->network->weights};
    result.noise = noises[mrs_next_random_below(self->seed, MRS_COUNT_OF(noises))];
    result.random_percent = percents[mrs_next_random_below(self->seed, MRS_COUNT_OF(percents))];
    return result;
}

static bool can_either_side_fly(const morris_rules *rules, const mrs_position *position)
{
    return mrs_can_fly(rules, position->own, position->own_hand) ||
           mrs_can_fly(rules, position->opponent, position->opponent_hand);
}

static void count_turn(void *count, morris_turn, const mrs_position *)
{
    ++*(uint32_t *)count;
}

/* Placing gets twice the samples, because there the search depends most on the evaluation. */
static uint32_t get_sample_probability(const sampler *self, const mrs_position *position,
                                       uint32_t played)
{
    uint32_t turns = 0;
    mrs_visit_turns(self->rules, position, count_turn, &turns);
    uint32_t probability =
        65536 * SAMPLES_PER_TURN * (position->own_hand ? 2U : 1U) / mrs_max(turns, 1U);
    return played < OPENING_TURN_COUNT ? probability >> (OPENING_TURN_COUNT - played) : probability;
}

/* Removes random men until each side has 1 to ENDGAME_SIZE_COUNT more than `lose_below`. */
static void remove_random_men(const sampler *self, mrs_position *position)
{
    uint64_t *bitboards[] = {&position->own, &position->opponent};
    for (size_t i = 0; i < 2; i++) {
        uint32_t kept =
            self->rules->lose_below + 1 + mrs_next_random_below(self->seed, ENDGAME_SIZE_COUNT);
        for (uint32_t men; (men = mrs_popcount(*bitboards[i])) > kept;)
            *bitboards[i] ^=
                mrs_bit(mrs_select_bit(*bitboards[i], mrs_next_random_below(self->seed, men)));
    }
}

static void sample_game(sampler *self)
{
    const policy policies[2] = {choose_policy(self), choose_policy(self)};
    mrs_position position = mrs_make_start_position(self->rules, MORRIS_WHITE);
    uint32_t random_turn_count = mrs_next_random_below(self->seed, OPENING_TURN_COUNT + 1);
    bool skips_to_endgame =
        mrs_do_lines_remove(self->rules) && mrs_next_random_below(self->seed, ENDGAME_ONE_IN) == 0;
    for (uint32_t played = 0, quiet = 0; quiet < MAX_QUIET_TURNS; played++) {
        if (skips_to_endgame && !position.own_hand && !position.opponent_hand) {
            remove_random_men(self, &position);
            skips_to_endgame = false;
        }
        if (mrs_get_terminal_status(self->rules, &position))
            return;
        self->policy = policies[position.side];
        if (played < random_turn_count ||
            mrs_next_random_below(self->seed, 100) < self->policy.random_percent)
            self->policy.noise = 1 << 20;
        self->probability = get_sample_probability(self, &position, played);
        self->best_score = INT32_MIN;
        mrs_visit_turns(self->rules, &position, score_successor, self);
        if (self->best_score == INT32_MIN)
            return;
        bool is_quiet = mrs_popcount(position.opponent) == mrs_popcount(self->best.own) &&
                        position.own_hand == self->best.opponent_hand;
        quiet =
            !is_quiet ? 0 : quiet + (can_either_side_fly(self->rules, &position) ? FLIGHT_COST : 1);
        position = self->best;
    }
}

morris_status mrs_sample_games(const morris_rules *rules, const mrs_network *network,
                               mrs_sample_list samples, uint64_t *seed, morris_error **error)
{
    sampler self = {.rules = rules,
                    .network = network,
                    .evaluate_network = MRS_CPU_SELECT(rules->cpu, mrs_evaluate_network),
                    .evaluate_handcrafted = mrs_select_handcrafted_eval(rules),
                    .samples = samples};
    self.seed = seed;
    for (size_t games = 0; self.count < samples.count; games++) {
        if (!self.count && games == MAX_GAMES_WITHOUT_SAMPLE)
            return mrs_fail(error, MORRIS_E_UNSUPPORTED,
                            "%zu games yielded no position to train on", games);
        sample_game(&self);
    }
    return MORRIS_OK;
}

static int compare_keys(const void *first, const void *second)
{
    uint32_t a = ((const mrs_sample *)first)->key, b = ((const mrs_sample *)second)->key;
    return (a > b) - (a < b);
}

/* The sort key also groups the samples by sector, so each file is decompressed once. */
morris_status mrs_label_samples(morris_tables *const *tables, const mrs_features *features,
                                mrs_sample_list samples, morris_error **error)
{
    for (mrs_sample *item = samples.items; item < samples.items + samples.count; item++) {
        mrs_position position = mrs_get_sample_position(item);
        item->key = mrs_get_game_stage(features, &position) << 24 | (uint32_t)item->own_hand << 16 |
                    mrs_popcount(item->own | item->opponent) << 8 | mrs_popcount(item->own);
    }
    qsort(samples.items, samples.count, sizeof *samples.items, compare_keys);
    for (mrs_sample *item = samples.items; item < samples.items + samples.count; item++) {
        mrs_position position = mrs_get_sample_position(item);
        mrs_probe_result result = mrs_make_wdl_result(MORRIS_VALUE_UNKNOWN);
        for (size_t i = 0; result.value == MORRIS_VALUE_UNKNOWN; i++) {
            if (!tables[i])
                return mrs_fail(error, MORRIS_E_NOT_FOUND,
                                "the tables lack a position with %u men on the board",
                                mrs_popcount(item->own | item->opponent));
            MRS_TRY(mrs_probe_position(tables[i], &position, &result, error));
        }
        item->value = (uint8_t)result.value;
        item->distance = result.distance;
    }
    return MORRIS_OK;
}
