/* game_type.c: the members of Game that a loop over moves calls.
 *
 * They are defined in C because a Python method would cost more than the library's work. The
 * most frequent do without a frame, so they must not use the game's pointer after running Python
 * code, which may close the game. Allocating an object can run a finalizer. */
#include "game_type.h"

#include "function.h"
#include "imports.h"

/* Declares `game`, or raises and returns. The kind can differ after an assignment to __class__. */
#define REQUIRE_GAME(self)                                                     \
    handle_object *handle = (handle_object *)(self);                           \
    morris_game *game = handle->kind == KIND_game ? handle->pointer : nullptr; \
    if (!game)                                                                 \
    return raise_closed_error(handle)

/* Returns the argument of a METH_FASTCALL | METH_KEYWORDS call that has the one parameter `name`.
 */
static inline PyObject *get_only_argument(PyObject *const *arguments, Py_ssize_t positional_count,
                                          PyObject *keywords, const char *name,
                                          PyObject *default_value)
{
    const Py_ssize_t count = positional_count + (keywords ? PyTuple_Size(keywords) : 0);
    if (count == 0 && default_value)
        return default_value;
    if (count != 1)
        return PyErr_Format(PyExc_TypeError, "expected the one argument '%s', but got %zd", name,
                            count);
    PyObject *keyword = positional_count == 0 ? PyTuple_GetItem(keywords, 0) : nullptr;
    if (keyword && PyUnicode_CompareWithASCIIString(keyword, name) != 0)
        return PyErr_Format(PyExc_TypeError, "expected the argument '%s', but got %R", name,
                            keyword);
    return arguments[0];
}

/* Defines a method with one parameter, which is required if `default_value` is null. `result` is
 * an expression of `self` and `argument`. */
#define DEFINE_METHOD(name, parameter_name, default_value, result)                        \
    static PyObject *name(PyObject *self, PyObject *const *arguments, Py_ssize_t count,   \
                          PyObject *keywords)                                             \
    {                                                                                     \
        PyObject *argument =                                                              \
            get_only_argument(arguments, count, keywords, parameter_name, default_value); \
        return argument ? result : nullptr;                                               \
    }

/* Calls the FUNCTION `name` with the game and one argument. */
#define CALL_FUNCTION(name, self, argument) call_##name(nullptr, (PyObject *[]){self, argument}, 2)

/* ---- Listing ---- */

static PyObject *get_game_turn(handle_object *handle, morris_turn value)
{
    PyObject *rules = Py_NewRef((PyObject *)handle->rules);
    PyObject *turn = get_turn(&handle->rules->turns, rules, value);
    Py_DECREF(rules);
    return turn;
}

BIND(TURNS, game_legal_turns, GAME(game))

static PyObject *get_legal_moves(PyObject *self, void *)
{
    constexpr size_t CAPACITY = 256;
    REQUIRE_GAME(self);
    morris_turn values[CAPACITY];
    const size_t count = morris_game_legal_turns(game, values, CAPACITY);
    if (count > CAPACITY)
        return call_game_legal_turns(nullptr, &self, 1);
    PyObject *rules = Py_NewRef((PyObject *)handle->rules);
    PyObject *turns = get_turns(&handle->rules->turns, rules, values, count);
    Py_DECREF(rules);
    return turns;
}

FUNCTION("bool", game_is_legal, GAME(game), OBJECT(turn, "str"))
{
    frame->next_argument = &turn;
    const morris_turn value = parse_turn(frame, "turn");
    if (!frame->has_failed)
        return PyBool_FromLong(!morris_game_check_turn(game, value, nullptr));
    if (morris_error_status(frame->error) != MORRIS_E_NOTATION)
        return nullptr;
    PyErr_Clear();
    Py_RETURN_FALSE;
}
DEFINE_METHOD(check_is_legal, "turn", nullptr, CALL_FUNCTION(game_is_legal, self, argument))

static PyObject *draw_with(morris_turn (*draw)(const morris_game *, uint64_t *), PyObject *self,
                           PyObject *seed_argument)
{
    uint64_t seed;
    if (!convert_seed(seed_argument, &seed))
        return nullptr;
    REQUIRE_GAME(self);
    const morris_turn turn = draw(game, &seed);
    return turn != MORRIS_TURN_NONE ? get_game_turn(handle, turn)
                                    : PyErr_Format(imports.illegal_error, "the game is over");
}
DEFINE_METHOD(draw_random_turn, "seed", Py_None, draw_with(morris_game_random_turn, self, argument))
DEFINE_METHOD(draw_random_step, "seed", Py_None, draw_with(morris_game_random_step, self, argument))

/* ---- Playing ---- */

BIND(ERROR, game_play, GAME(game), TEXT(turns))

/* A legal turn or step that the rules have already listed is played without parsing. */
static PyObject *play_text(PyObject *self, PyObject *text)
{
    REQUIRE_GAME(self);
    const morris_turn turn = find_turn_value(&handle->rules->turns, text);
    if (morris_game_play_turn(game, turn) == MORRIS_OK ||
        morris_game_play_step(game, turn) == MORRIS_OK)
        Py_RETURN_NONE;
    return CALL_FUNCTION(game_play, self, text);
}
DEFINE_METHOD(play_turns, "turns", nullptr, play_text(self, argument))

static PyObject *check_undo_status(morris_status status)
{
    return status == MORRIS_OK ? Py_NewRef(Py_None)
                               : PyErr_Format(imports.illegal_error, "there is nothing to undo");
}

static PyObject *undo_turn(PyObject *self, PyObject *)
{
    REQUIRE_GAME(self);
    return check_undo_status(morris_game_undo_turn(game));
}

static PyObject *undo_step(PyObject *self, PyObject *)
{
    REQUIRE_GAME(self);
    return check_undo_status(morris_game_undo_step(game));
}

static PyObject *copy_game(PyObject *self, PyObject *)
{
    REQUIRE_GAME(self);
    morris_game *pointer;
    if (morris_game_copy(game, &pointer) != MORRIS_OK)
        return PyErr_NoMemory();
    PyObject *rules = Py_NewRef((PyObject *)handle->rules);
    handle_object *copy = allocate_handle(Py_TYPE(self), KIND_game);
    if (!copy) {
        morris_game_free(pointer);
        Py_DECREF(rules);
        return nullptr;
    }
    copy->pointer = pointer;
    copy->rules = (rules_object *)rules;
    if (handle->dict && PyDict_Size(handle->dict) > 0) {
        PyObject *attributes = Py_NewRef(handle->dict);
        copy->dict = PyDict_Copy(attributes);
        Py_DECREF(attributes);
        if (!copy->dict)
            Py_CLEAR(copy);
    }
    return (PyObject *)copy;
}

/* ---- The position ---- */

FUNCTION("dict[str, Side | None]", game_board, GAME(game))
{
    const size_t point_count = FILL_SCRATCH(morris_side, morris_game_board, game);
    const morris_side *owners = frame->scratch;
    PyObject *board = frame->has_failed ? nullptr : PyDict_Copy(frame->rules->empty_board);
    for (size_t i = 0; board && i < point_count; i++) {
        if (owners[i] == MORRIS_SIDE_NONE)
            continue;
        PyObject *point = PyTuple_GetItem(frame->rules->points, (Py_ssize_t)i);
        if (!point || PyDict_SetItem(board, point, imports.sides[owners[i]]) < 0)
            Py_CLEAR(board);
    }
    return board;
}

static PyObject *get_board(PyObject *self, void *)
{
    return call_game_board(nullptr, &self, 1);
}

BIND(SIDE, game_owner, GAME(game), POINT(point))
DEFINE_METHOD(get_owner, "point", nullptr, CALL_FUNCTION(game_owner, self, argument))

#define DEFINE_GETTER(name, result)               \
    static PyObject *name(PyObject *self, void *) \
    {                                             \
        REQUIRE_GAME(self);                       \
        return result;                            \
    }
DEFINE_GETTER(get_side, build_side(morris_game_side(game)))
DEFINE_GETTER(get_is_over, PyBool_FromLong(morris_game_outcome(game) != MORRIS_OUTCOME_NONE))
DEFINE_GETTER(get_last_turn, get_game_turn(handle, morris_game_last_turn(game)))
DEFINE_GETTER(get_hash, TO_PYTHON(morris_game_hash(game)))
DEFINE_GETTER(get_turn_count, TO_PYTHON(morris_game_played_turns(game, nullptr, 0)))

constexpr int WITH_KEYWORDS = METH_FASTCALL | METH_KEYWORDS;

PyMethodDef game_methods[] = {
    {"play", AS_METHOD(play_turns), WITH_KEYWORDS,
     "play($self, /, turns)\n--\n\n"
     "Plays a turn, a step or several, all or none: \"d6-d5xd7\", \"xd7\", \"a7 b6 d7\".\n\n"
     "Raises `NotationError` or `IllegalError` with the reason."},
    {"undo", undo_turn, METH_NOARGS,
     "undo($self, /)\n--\n\n"
     "Undoes the last turn, the part of one played so far, or an ending by the players."},
    {"undo_step", undo_step, METH_NOARGS,
     "undo_step($self, /)\n--\n\nAs `undo`, but undoes one step."},
    {"copy", copy_game, METH_NOARGS,
     "copy($self, /)\n--\n\nAn independent game with the same history, class and attributes."},
    {"is_legal", AS_METHOD(check_is_legal), WITH_KEYWORDS,
     "is_legal($self, /, turn)\n--\n\n"
     "Whether `turn` is a whole legal turn, with its removals in any legal order."},
    {"random_turn", AS_METHOD(draw_random_turn), WITH_KEYWORDS,
     "random_turn($self, /, seed=None)\n--\n\nA legal turn, drawn uniformly."},
    {"random_step", AS_METHOD(draw_random_step), WITH_KEYWORDS,
     "random_step($self, /, seed=None)\n--\n\nA legal step, drawn uniformly."},
    {"owner", AS_METHOD(get_owner), WITH_KEYWORDS,
     "owner($self, /, point)\n--\n\nThe side whose man is on `point`, or None."},
    {},
};

PyGetSetDef game_getters[] = {
    {.name = "legal_moves",
     .get = get_legal_moves,
     .doc = "The legal turns. With a removal owed, they are the ways to finish the turn."},
    {.name = "board",
     .get = get_board,
     .doc = "A new dict with the owner of each point, in the order of `Rules.points`."},
    {.name = "side", .get = get_side, .doc = "The side to move, or to remove."},
    {.name = "is_over", .get = get_is_over, .doc = "Whether the game has ended."},
    {.name = "hash",
     .get = get_hash,
     .doc = "A 64-bit hash of the position, the same in every run and version."},
    {.name = "last_turn",
     .get = get_last_turn,
     .doc = "The turn, or the part of one, that `undo` would remove from the board."},
    {.name = "turn_count", .get = get_turn_count, .doc = "The number of finished turns."},
    {},
};

/* Redefines the methods on `game_type`. The interpreter's fast path for a method in C applies only
 * to instances of the exact class that defines it. */
FUNCTION("None", specialize_game_methods, OBJECT(game_type, "type[GameHandle]"))
{
    if (!is_subtype(game_type, handle_types[KIND_game]))
        return PyErr_Format(PyExc_TypeError, "%R must subclass GameHandle", game_type);
    for (PyMethodDef *method = game_methods; method->ml_name; method++) {
        PyObject *descriptor =
            keep_temporary(frame, PyDescr_NewMethod((PyTypeObject *)game_type, method));
        if (!descriptor || PyObject_SetAttrString(game_type, method->ml_name, descriptor) < 0)
            return nullptr;
    }
    Py_RETURN_NONE;
}
