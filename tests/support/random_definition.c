/* random_definition.c: the options and men of a random definition, and random positions. */
#include "support/random_definition.h"

#include "support/random_board.h"

/* The model lists every set of men that `tally` can remove. */
constexpr int MAX_TALLY_MEN = 9;

constexpr unsigned PLACED_LINES_EXTENSIONS =
    RANDOM_PLACED_HAND | RANDOM_PLACED_MARK | RANDOM_PLACED_TALLY;
/* The extensions that need `on_line: remove`, and those that need `on_line: win`. */
constexpr unsigned REMOVE_EXTENSIONS =
    PLACED_LINES_EXTENSIONS | RANDOM_REUSE_LINES | RANDOM_FULL_BOARD | RANDOM_RELEASE;
constexpr unsigned WIN_EXTENSIONS = RANDOM_GRAVITY | RANDOM_LOSING_LINES;

static bool are_compatible(unsigned extensions)
{
    unsigned placed_lines = extensions & PLACED_LINES_EXTENSIONS;
    bool must_win = extensions & WIN_EXTENSIONS;
    bool has_fixed_men =
        (extensions & RANDOM_GRAVITY) || (must_win && (extensions & RANDOM_OVERLINES));
    return !(placed_lines & (placed_lines - 1)) &&
           !(must_win && (extensions & REMOVE_EXTENSIONS)) &&
           !(has_fixed_men && (extensions & RANDOM_CAPTURES));
}

/* Selects one flag of `allowed`, and each compatible other flag with a probability of 1/3. */
static unsigned select_extensions(rng_state *rng, unsigned allowed)
{
    constexpr int FLAG_COUNT = __builtin_popcount(RANDOM_ALL_EXTENSIONS);
    if (!allowed)
        return 0;
    int order[FLAG_COUNT];
    rng_shuffle(rng, order, FLAG_COUNT);
    unsigned selected = 0;
    for (int i = 0; i < FLAG_COUNT; i++) {
        unsigned flag = allowed & 1U << order[i];
        if (are_compatible(selected | flag) && (!selected || rng_get_bool_one_in(rng, 3)))
            selected |= flag;
    }
    return selected;
}

static void choose_core_options(rng_state *rng, unsigned extensions, model_rules *rules)
{
    bool prefers_removal = !rng_get_bool_one_in(rng, 3);
    bool needs_removal = (extensions & REMOVE_EXTENSIONS) ||
                         ((extensions & RANDOM_OVERLINES) && (extensions & RANDOM_CAPTURES));
    if (needs_removal || (prefers_removal && !(extensions & WIN_EXTENSIONS))) {
        rules->on_line = MODEL_LINE_REMOVES;
        rules->placed_lines =
            rng_get_bool_one_in(rng, 4) ? MODEL_PLACED_IGNORE : MODEL_PLACED_COUNT;
        rules->protect = (model_protect)rng_get_int_between(rng, 0, 2);
        rules->removes_per_line = rng_get_bool_one_in(rng, 2);
        rules->lose_below = rng_get_int_between(rng, 1, 3);
        rules->no_return = rng_get_bool_one_in(rng, 3);
    }
    rules->move_early = rng_get_bool_one_in(rng, 4);
    rules->fly_at = rng_get_bool_one_in(rng, 2) ? 0 : rng_get_int_between(rng, 1, 4);
    rules->blocked = (model_blocked)rng_get_int_between(rng, 0, 2);
    rules->full_board = rng_get_bool_one_in(rng, 2) ? MODEL_FULL_BLOCKS : MODEL_FULL_DRAWS;
    rules->repetition = rng_get_bool_one_in(rng, 4) ? 0 : rng_get_int_between(rng, 2, 4);
    rules->quiet_limit = rng_get_bool_one_in(rng, 3) ? rng_get_int_between(rng, 1, 12) : 0;
    rules->quiet_limit_at = rng_get_bool_one_in(rng, 3) ? rng_get_int_between(rng, 1, 4) : 0;
}

static void choose_extended_options(rng_state *rng, unsigned extensions, model_rules *rules)
{
    bool do_lines_win = rules->on_line == MODEL_LINE_WINS;
    rules->ignores_overlines = extensions & RANDOM_OVERLINES;
    rules->reuse_lines = !(extensions & RANDOM_REUSE_LINES);
    if ((extensions & RANDOM_GRAVITY) || (rules->ignores_overlines && do_lines_win))
        rules->fly_at = 0;
    if (extensions & RANDOM_CAPTURES)
        rules->lose_below = rng_get_int_between(rng, 0, 3);
    if (extensions & RANDOM_PLACED_HAND)
        rules->placed_lines = MODEL_PLACED_HAND;
    if (extensions & RANDOM_PLACED_MARK)
        rules->placed_lines = MODEL_PLACED_MARK;
    if (extensions & RANDOM_PLACED_TALLY)
        rules->placed_lines = MODEL_PLACED_TALLY;
    if (extensions & RANDOM_FIRST_MOVER)
        rules->first_mover = do_lines_win || rng_get_bool_one_in(rng, 3) ? MODEL_FIRST_LAST_PLACER
                                                                         : MODEL_FIRST_FIRST_LINE;
    if (extensions & RANDOM_FULL_BOARD)
        rules->full_board =
            rng_get_bool_one_in(rng, 2) ? MODEL_FULL_REMOVE_ONE : MODEL_FULL_REMOVE_EACH;
    if (extensions & RANDOM_RELEASE)
        rules->blocked = MODEL_BLOCKED_RELEASE;
}

/* Sets up to `count` random empty points of `board` to `content`, and returns how many it set. */
static int fill_random_points(rng_state *rng, int point_count, int8_t *board, int content,
                              int count)
{
    int order[MODEL_MAX_POINTS];
    int filled_count = 0;
    rng_shuffle(rng, order, point_count);
    for (int i = 0; i < point_count && filled_count < count; i++)
        if (board[order[i]] == MODEL_NONE) {
            board[order[i]] = (int8_t)content;
            filled_count++;
        }
    return filled_count;
}

static void add_men(rng_state *rng, model_rules *rules, unsigned extensions, int max_men)
{
    /* Usually too few men to fill the board, or few games would reach the moving phase. */
    bool can_fill_board = rng_get_bool_one_in(rng, 5) || (extensions & RANDOM_FULL_BOARD);
    int max_count = can_fill_board ? rules->point_count / 2 + 1 : (rules->point_count - 1) / 2;
    if ((extensions & RANDOM_PLACED_TALLY) && max_men > MAX_TALLY_MEN)
        max_men = MAX_TALLY_MEN;
    max_count = max_count < max_men ? max_count : max_men;
    int men_count = rng_get_int_between(rng, (max_count + 1) / 2, max_count);
    if (extensions && rng_get_bool_one_in(rng, 2))
        men_count = max_count;
    bool has_start = rng_get_bool_one_in(rng, 3);
    for (int side = MODEL_WHITE; side <= MODEL_BLACK; side++) {
        int start_count = has_start ? rng_get_int_between(rng, men_count / 2, men_count) : 0;
        rules->hand[side] = men_count - fill_random_points(rng, rules->point_count, rules->start,
                                                           side, start_count);
        if (rng_get_bool_one_in(rng, 4))
            men_count = rng_get_int_between(rng, 1, max_count);
    }
}

static bool is_start_valid(const model_rules *rules, int first_side)
{
    model_position start = model_make_start(rules, first_side);
    return model_get_outcome(rules, &start).reason != MODEL_INVALID;
}

void generate_extended_definition(rng_state *rng, const random_shape *shape, unsigned extensions,
                                  model_rules *rules)
{
    unsigned selected = select_extensions(rng, extensions);
    do {
        model_init_rules(rules, rng_get_int_between(rng, shape->min_points, shape->max_points));
        choose_core_options(rng, selected, rules);
        choose_extended_options(rng, selected, rules);
        generate_board(rng, selected, rules);
        add_men(rng, rules, selected, shape->max_men);
    } while (!is_start_valid(rules, MODEL_WHITE) || !is_start_valid(rules, MODEL_BLACK));
}

void generate_definition(rng_state *rng, const random_shape *shape, model_rules *rules)
{
    generate_extended_definition(rng, shape, 0, rules);
}

/* Removes the men that gravity does not support. That can leave others unsupported. */
static void remove_unsupported_men(const model_rules *rules, model_position *position)
{
    for (int point = 0; point < rules->point_count; point++)
        if (position->board[point] != MODEL_NONE && !model_is_supported(rules, position, point)) {
            position->board[point] = MODEL_NONE;
            point = -1;
        }
}

model_position generate_position(rng_state *rng, const model_rules *rules)
{
    model_position start = model_make_start(rules, MODEL_WHITE);
    model_position position = model_make_empty_position(rules);
    position.side = rng_get_int_between(rng, MODEL_WHITE, MODEL_BLACK);
    bool has_hands = rng_get_bool_one_in(rng, 2);
    for (int side = MODEL_WHITE; side <= MODEL_BLACK; side++) {
        position.hand[side] = has_hands ? rng_get_int_between(rng, 0, rules->hand[side]) : 0;
        int max_count = model_count_men(rules, &start, side) - position.hand[side];
        fill_random_points(rng, rules->point_count, position.board, side,
                           rng_get_int_between(rng, max_count / 2, max_count));
    }
    if (rules->column_count > 0 && !rng_get_bool_one_in(rng, 4))
        remove_unsupported_men(rules, &position);
    if (rules->placed_lines == MODEL_PLACED_MARK && rng_get_bool_one_in(rng, has_hands ? 2 : 8))
        fill_random_points(rng, rules->point_count, position.board, MODEL_MARK,
                           rng_get_int_between(rng, 1, 3));
    return position;
}
