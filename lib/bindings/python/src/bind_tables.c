/* bind_tables.c: <morris/tables.h> and <morris/solver.h>. */
#include "callbacks.h"
#include "function.h"

BIND(TEXT, value_text, INT32(value), INT32(distance))
BIND(BOOL, tables_has_distances, TABLES(tables))
BIND(INT, tables_sector_count, TABLES(tables))

FUNCTION("None", tables_open, TARGET(tables, target), RULES(rules), PATH(directory),
         LIMIT32(cache_mib))
{
    const morris_tables_options options = {.struct_size = sizeof options, .cache_mib = cache_mib};
    RETURN_NEW(tables, target, rules,
               WITHOUT_GIL(morris_tables_open(rules, directory, &options, &out, &frame->error)));
}

FUNCTION("None", tables_retain, TARGET(tables, target), TABLES(tables))
{
    return return_adopted(frame, MORRIS_OK, target, morris_tables_retain(tables),
                          morris_tables_rules(tables));
}

/* The value and the distance. */
FUNCTION("tuple[int, int]", tables_probe, TABLES(tables), GAME(game))
{
    morris_value value;
    int32_t distance;
    if (!check_status(frame, morris_tables_probe(tables, game, &value, &distance, &frame->error)))
        return nullptr;
    return TUPLE((value), (distance));
}

/* The turn, value and distance of each legal turn. */
FUNCTION("list[tuple[Turn, int, int]]", tables_probe_turns, GAME(game), TABLES(tables))
{
    size_t count = morris_game_legal_turns(game, nullptr, 0);
    grow_scratch(frame, count * (sizeof(morris_turn) + sizeof(morris_value) + sizeof(int32_t)));
    if (frame->has_failed)
        return nullptr;
    morris_turn *turns = frame->scratch;
    morris_value *values = (morris_value *)(turns + count);
    int32_t *distances = values + count;
    if (!check_status(frame, morris_tables_probe_turns(tables, game, turns, values, distances,
                                                       count, &count, &frame->error)))
        return nullptr;
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        append_item(frame, &list,
                    TUPLE((build_turn(frame, turns[i])), (values[i]), (distances[i])));
    return list;
}

static PyObject *build_distance(int32_t distance)
{
    return distance == MORRIS_DISTANCE_NONE ? Py_NewRef(Py_None) : TO_PYTHON(distance);
}

/* The fields of morris_sector, in the order of the dataclass Sector. */
FUNCTION("tuple[Any, ...]", tables_sector, TABLES(tables), SIZE(index))
{
    morris_sector sector = {.struct_size = sizeof sector};
    if (!check_status(frame, morris_tables_sector(tables, index, &sector, &frame->error)))
        return nullptr;
    return TUPLE((sector.mover_men), (sector.other_men), (sector.mover_hand), (sector.other_hand),
                 (build_side(sector.side)), (sector.ban_plies), ((bool)sector.solved),
                 (build_distance(sector.longest_win)), (build_distance(sector.longest_loss)),
                 (sector.wins), (sector.draws), (sector.losses), (sector.bytes));
}

FUNCTION("int", tables_verify, TABLES(tables), LIMIT64(samples), SEED(seed), LIMIT32(threads),
         CALLBACK(progress))
{
    const morris_verify_options options = {.struct_size = sizeof options,
                                           .threads = threads,
                                           .samples = samples,
                                           .seed = seed,
                                           .progress = report_progress,
                                           .context = progress};
    uint64_t count;
    const morris_status status =
        WITHOUT_GIL(morris_tables_verify(tables, &options, &count, &frame->error));
    return check_status(frame, status) ? TO_PYTHON(count) : nullptr;
}

FUNCTION("tuple[int, float, float, float]", solve_estimate, RULES(rules), FLAG(values_only),
         LIMIT32(max_men), LIMIT32(threads))
{
    const morris_solve_options options = {.struct_size = sizeof options,
                                          .values_only = values_only,
                                          .max_men = max_men,
                                          .threads = threads};
    morris_estimate estimate = {.struct_size = sizeof estimate};
    if (!check_status(frame, morris_solve_estimate(rules, &options, &estimate, &frame->error)))
        return nullptr;
    return TUPLE((estimate.sectors), (estimate.positions), (estimate.memory_bytes),
                 (estimate.disk_bytes));
}

static bool issue_warning(call_frame *frame, const void *message)
{
    /* Level 3 is the caller of morris.solve(). */
    frame->has_failed = PyErr_WarnFormat(PyExc_RuntimeWarning, 3, "%s", (const char *)message) < 0;
    return !frame->has_failed;
}

static void report_warning(void *context, const char *message)
{
    run_with_gil(context, issue_warning, message);
}

FUNCTION("None", solve, TARGET(tables, target), RULES(rules), OPTIONAL(PATH(directory)),
         FLAG(values_only), LIMIT32(max_men), LIMIT32(threads), LIMIT32(memory_mib),
         CALLBACK(progress))
{
    const morris_solve_options options = {.struct_size = sizeof options,
                                          .values_only = values_only,
                                          .max_men = max_men,
                                          .threads = threads,
                                          .memory_mib = memory_mib,
                                          .warning = report_warning,
                                          .progress = report_progress,
                                          .context = progress};
    RETURN_NEW(tables, target, rules,
               WITHOUT_GIL(morris_solve(rules, directory, &options, &out, &frame->error)));
}
