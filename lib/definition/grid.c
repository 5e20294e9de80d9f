/* grid.c: expands `grid` into lists of points. Column 0 is "a", and row 0 is the bottom row, "1".
 */
#include "definition/grid.h"

constexpr int MAX_COLUMNS = 23; /* The next letter is "x", which no point's name may contain. */

/* The first two directions are the orthogonal ones. */
static const struct direction {
    int column_step, row_step;
} directions[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
constexpr size_t UPWARD_DIRECTION = 1;

typedef struct grid_shape {
    uint32_t column_count, row_count, line_length; /* `line_length` is 0 if there are no lines. */
    size_t line_direction_count, edge_direction_count;
    uint32_t has_gravity;
} grid_shape;

typedef struct grid_builder {
    mrs_tree *tree;
    const mrs_node *grid_node; /* Gives every generated node its line and column. */
    grid_shape grid;
} grid_builder;

static morris_status read_size(const mrs_node *grid_node, const mrs_node *node, const char *subject,
                               uint32_t min, uint32_t max, uint32_t *size, morris_error **error)
{
    if (!node)
        return mrs_fail_definition(error, grid_node, "\"grid\" needs %s", subject);
    MRS_TRY(mrs_read_count(node, subject, max, size, error));
    if (*size < min)
        return mrs_fail_definition(error, node, "%s is %u; the minimum is %u", subject, *size, min);
    return MORRIS_OK;
}

static morris_status read_grid(const mrs_node *node, grid_shape *grid, morris_error **error)
{
    enum grid_key : uint8_t {
        COLUMNS,
        ROWS,
        LINE_LENGTH,
        LINES,
        EDGES,
        GRAVITY,
        KEY_COUNT
    };
    static const char *const keys[] = {"columns", "rows",  "line_length",
                                       "lines",   "edges", "gravity"};
    /* Each choice has two directions more than the one before. */
    static const char *const direction_sets[] = {"none", "orthogonal", "all", nullptr};
    static const char *const booleans[] = {"false", "true", nullptr};
    if (node->kind != MRS_NODE_MAPPING)
        return mrs_fail_mismatch(node, "\"grid\"", "a mapping such as {columns: 7, rows: 6}",
                                 error);
    const mrs_node *values[KEY_COUNT] = {};
    MRS_TRY(mrs_read_mapping(node, "\"grid\"", "grid key", keys, KEY_COUNT, values, error));

    MRS_TRY(read_size(node, values[COLUMNS], "\"columns\"", 1, MAX_COLUMNS, &grid->column_count,
                      error));
    MRS_TRY(read_size(node, values[ROWS], "\"rows\"", 1, MRS_MAX_POINTS, &grid->row_count, error));
    if (grid->column_count * grid->row_count > MRS_MAX_POINTS)
        return mrs_fail_limit(error, node,
                              "a \"grid\" of %u by %u has %u points; the limit is %d points",
                              grid->column_count, grid->row_count,
                              grid->column_count * grid->row_count, MRS_MAX_POINTS);
    if (values[LINE_LENGTH])
        MRS_TRY(read_size(node, values[LINE_LENGTH], "\"line_length\"", 2, MRS_MAX_OPTION,
                          &grid->line_length, error));
    uint32_t line_choice = 1, edge_choice = 0;
    if (values[LINES])
        MRS_TRY(mrs_read_choice(values[LINES], "\"lines\" in \"grid\"", direction_sets + 1,
                                &line_choice, error));
    if (values[EDGES])
        MRS_TRY(mrs_read_choice(values[EDGES], "\"edges\" in \"grid\"", direction_sets,
                                &edge_choice, error));
    grid->line_direction_count = grid->line_length ? 2 * (line_choice + 1) : 0;
    grid->edge_direction_count = (size_t)2 * edge_choice;
    if (values[GRAVITY])
        MRS_TRY(mrs_read_choice(values[GRAVITY], "\"gravity\" in \"grid\"", booleans,
                                &grid->has_gravity, error));
    return MORRIS_OK;
}

/* Creates a node and makes it the first child of `parent`, unless that is null. Returns null if
 * memory ran out. */
static mrs_node *prepend_node(const grid_builder *builder, mrs_node *parent, mrs_node_kind kind,
                              const char *text, size_t length)
{
    mrs_node *node = mrs_create_node(builder->tree, kind, text, length);
    if (!node)
        return nullptr;
    node->location.line = builder->grid_node->location.line;
    node->location.column = builder->grid_node->location.column;
    if (parent) {
        node->next = parent->first;
        parent->first = node;
    }
    return node;
}

static mrs_node *prepend_list(const grid_builder *builder, mrs_node *parent)
{
    return prepend_node(builder, parent, MRS_NODE_LIST, "[", 1);
}

/* Prepends to `list` the names of `length` points in `direction`, from `column` and `row`. */
static bool prepend_points(const grid_builder *builder, mrs_node *list, int column, int row,
                           struct direction direction, int length)
{
    for (int i = length - 1; i >= 0; i--) {
        int row_number = row + i * direction.row_step + 1;
        char name[3] = {(char)('a' + column + i * direction.column_step)};
        size_t name_length = 1;
        if (row_number >= 10)
            name[name_length++] = (char)('0' + row_number / 10);
        name[name_length++] = (char)('0' + row_number % 10);
        if (!prepend_node(builder, list, MRS_NODE_SCALAR, name, name_length))
            return false;
    }
    return true;
}

/* Prepends to `list` a list for each run of `length` points in `direction` that fits the grid. */
static bool prepend_runs(const grid_builder *builder, mrs_node *list, struct direction direction,
                         int length)
{
    int column_count = (int)builder->grid.column_count, row_count = (int)builder->grid.row_count;
    for (int column = 0; column + (length - 1) * direction.column_step < column_count; column++)
        for (int row = 0; row < row_count; row++) {
            int last_row = row + (length - 1) * direction.row_step;
            if (last_row < 0 || last_row >= row_count)
                continue;
            mrs_node *run = prepend_list(builder, list);
            if (!run || !prepend_points(builder, run, column, row, direction, length))
                return false;
        }
    return true;
}

/* Replaces the list `*value`, which may be absent, by one that also has the runs of `length` points
 * in each of `run_directions`. */
static morris_status add_runs(const grid_builder *builder, const mrs_node **value,
                              const char *subject, const struct direction *run_directions,
                              size_t direction_count, uint32_t length, morris_error **error)
{
    if (!direction_count)
        return MORRIS_OK;
    mrs_node *list = prepend_list(builder, nullptr);
    if (!list)
        return mrs_fail_memory(error);
    MRS_TRY(mrs_read_list(*value, subject, &list->first, error));
    for (size_t i = 0; i < direction_count; i++)
        if (!prepend_runs(builder, list, run_directions[i], (int)length))
            return mrs_fail_memory(error);
    *value = list;
    return MORRIS_OK;
}

morris_status mrs_expand_grid(mrs_tree *tree, mrs_definition *definition, morris_error **error)
{
    const mrs_node **values = definition->values;
    if (!mrs_is_absent(values[MRS_KEY_POINTS]))
        return mrs_fail_definition(
            error, values[MRS_KEY_POINTS],
            "\"points\" cannot be combined with \"grid\", which replaces it");
    if (!mrs_is_absent(values[MRS_KEY_GRAVITY]))
        return mrs_fail_definition(error, values[MRS_KEY_GRAVITY],
                                   "a top-level \"gravity\" cannot be combined with \"grid\"; put "
                                   "\"gravity: true\" inside \"grid\"");
    grid_builder builder = {.tree = tree, .grid_node = values[MRS_KEY_GRID]};
    const grid_shape *grid = &builder.grid;
    MRS_TRY(read_grid(builder.grid_node, &builder.grid, error));

    mrs_node *points = prepend_list(&builder, nullptr);
    if (!points)
        return mrs_fail_memory(error);
    for (int row = 0; row < (int)grid->row_count; row++)
        if (!prepend_points(&builder, points, 0, row, directions[0], (int)grid->column_count))
            return mrs_fail_memory(error);
    values[MRS_KEY_POINTS] = points;

    MRS_TRY(add_runs(&builder, &values[MRS_KEY_EDGES], "\"edges\"", directions,
                     grid->edge_direction_count, 2, error));
    MRS_TRY(add_runs(&builder, &values[MRS_KEY_LINES], "\"lines\"", directions,
                     grid->line_direction_count, grid->line_length, error));
    return add_runs(&builder, &values[MRS_KEY_GRAVITY], "\"gravity\"",
                    &directions[UPWARD_DIRECTION], grid->has_gravity, grid->row_count, error);
}
