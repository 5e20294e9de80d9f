/* text_grid.c: see text_grid.h. A scale is a number of cells for each unit of the layout. */
#include "picture/text_grid.h"

#include "base/numeric.h"
#include "rules/predicates.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_ROW_SCALE = 12;
/* The column scale over the row scale. A character is about twice as tall as it is wide; a larger
 * ratio distorts the board, but makes space for names. */
constexpr int MIN_ASPECT_RATIO = 2;
constexpr int MAX_ASPECT_RATIO = 5;

int mrs_get_name_length(const mrs_layout *layout, unsigned point)
{
    return (int)strlen(layout->rules->point_names[point]);
}

int mrs_get_max_name_length(const mrs_layout *layout)
{
    int max_length = 0;
    for (unsigned point = 0; point < layout->point_count; point++)
        max_length = mrs_max(max_length, mrs_get_name_length(layout, point));
    return max_length;
}

/* The length of which every x coordinate, or every y coordinate, is a multiple; 0 if none is. */
static double find_lattice_step(const mrs_layout *layout, bool is_horizontal)
{
    double step = 1;
    for (unsigned point = 0; point < layout->point_count; point++) {
        double coordinate = is_horizontal ? layout->points[point].x : layout->points[point].y;
        if (coordinate > 0.01 && coordinate < step)
            step = coordinate;
    }
    for (unsigned point = 0; point < layout->point_count; point++) {
        double multiple =
            (is_horizontal ? layout->points[point].x : layout->points[point].y) / step;
        if (step < 0.45 || fabs(multiple - round(multiple)) > 0.03)
            return 0;
    }
    return step;
}

/* The cell index of `coordinate`, on an axis of length `extent`. On a lattice, each `lattice_step`
 * is `scale` cells. Otherwise it rounds outwards from the middle, which preserves symmetry. */
static int get_cell_index(double coordinate, double extent, double lattice_step, int scale)
{
    if (lattice_step > 0)
        return (int)lround(coordinate / lattice_step) * scale;
    return (int)(lround(extent * scale / 2) + lround((coordinate - extent / 2) * scale));
}

/* Whether two points are far enough apart for their symbols or names, and for an edge. */
static bool are_separated(const mrs_text_grid *grid, bool with_names, unsigned first,
                          unsigned second)
{
    const mrs_layout *layout = grid->layout;
    int row_distance = abs(grid->points[first].row - grid->points[second].row);
    int column_distance = abs(grid->points[first].column - grid->points[second].column);
    int text_width =
        with_names
            ? (mrs_get_name_length(layout, first) + mrs_get_name_length(layout, second) + 1) / 2
            : 1;
    int edge_length = mrs_test_bit(layout->rules->neighbors[first], second);
    return row_distance > edge_length || column_distance > text_width + edge_length;
}

static bool try_scales(mrs_text_grid *grid, bool with_names, mrs_vec2 lattice_step, int row_scale,
                       int column_scale)
{
    const mrs_layout *layout = grid->layout;
    int margin = mrs_max(mrs_has_gravity(layout->rules) ? MRS_WALL_OFFSET : 1,
                         with_names ? mrs_get_max_name_length(layout) / 2 : 0);
    grid->row_count = grid->column_count = 0;
    for (unsigned point = 0; point < layout->point_count; point++) {
        mrs_vec2 location = layout->points[point];
        mrs_grid_cell cell = {
            get_cell_index(location.y, layout->height, lattice_step.y, row_scale),
            get_cell_index(location.x, layout->width, lattice_step.x, column_scale) + margin};
        grid->points[point] = cell;
        grid->row_count = mrs_max(grid->row_count, cell.row + 1);
        grid->column_count = mrs_max(grid->column_count, cell.column + margin + 1);
        for (unsigned other = 0; other < point; other++)
            if (!are_separated(grid, with_names, point, other))
                return false;
    }
    return grid->row_count <= MRS_GRID_MAX_ROWS && grid->column_count < MRS_GRID_MAX_COLUMNS;
}

/* Small boards get a larger scale, so that their diagonals are visible. */
static int get_min_row_scale(const mrs_layout *layout)
{
    double extent = fmax(layout->width, layout->height);
    if (!layout->has_edges)
        return extent < 4.5 ? 2 : 1;
    return extent < 3.1 ? 4 : extent < 20 ? 2 : 1;
}

bool mrs_fit_text_grid(mrs_text_grid *grid, const mrs_layout *layout, bool with_names)
{
    grid->layout = layout;
    mrs_vec2 lattice_step = {find_lattice_step(layout, true), find_lattice_step(layout, false)};
    if (mrs_has_gravity(layout->rules) && !with_names &&
        try_scales(grid, false, lattice_step, 1, 2 * MRS_WALL_OFFSET))
        return true;
    int max_ratio = with_names ? MAX_ASPECT_RATIO : MIN_ASPECT_RATIO;
    for (int scale = get_min_row_scale(layout); scale <= MAX_ROW_SCALE; scale++)
        for (int ratio = MIN_ASPECT_RATIO; ratio <= max_ratio; ratio++)
            if (try_scales(grid, with_names, lattice_step, scale, scale * ratio))
                return true;
    return false;
}

bool mrs_can_label_axes(const mrs_text_grid *grid)
{
    const mrs_layout *layout = grid->layout;
    for (unsigned point = 0; point < layout->point_count; point++) {
        bool labels_column = mrs_is_first_in_column(layout, point);
        bool labels_row = mrs_is_first_in_row(layout, point);
        for (unsigned other = 0; other < point; other++) {
            int column_distance = abs(grid->points[point].column - grid->points[other].column);
            if ((labels_column && column_distance <= layout->column_label_lengths[point]) ||
                (labels_row && grid->points[point].row == grid->points[other].row))
                return false;
        }
    }
    return true;
}

typedef struct rasterizer {
    mrs_text_canvas *canvas;
    char diagonal_crossing;   /* The character for a '/' over a '\'. */
    unsigned collision_count; /* Cells in which one edge hides another. */
} rasterizer;

static void plot_cell(rasterizer *state, int row, int column, char character)
{
    char *cell = &state->canvas->cells[row][column];
    if ((*cell == '/' && character == '\\') || (*cell == '\\' && character == '/'))
        character = state->diagonal_crossing;
    else if (*cell != ' ' && *cell != character)
        state->collision_count++;
    *cell = character;
}

static int interpolate_index(int from, int to, int step, int step_count)
{
    return from + (int)lround((double)(to - from) * step / step_count);
}

/* Plots one character in each row between the ends. */
static void draw_steep_edge(rasterizer *state, mrs_grid_cell top, mrs_grid_cell bottom)
{
    int height = bottom.row - top.row, width = bottom.column - top.column;
    const char *character = abs(width) * 2 < height ? "|" : width > 0 ? "\\" : "/";
    for (int step = 1; step < height; step++)
        plot_cell(state, top.row + step, interpolate_index(top.column, bottom.column, step, height),
                  *character);
}

/* Plots one character in each column between the ends. The characters ' - . give three vertical
 * positions within a row. */
static void draw_shallow_edge(rasterizer *state, mrs_grid_cell top, mrs_grid_cell bottom)
{
    int width = abs(bottom.column - top.column);
    for (int step = 1; step < width; step++) {
        int thirds = interpolate_index(3 * top.row, 3 * bottom.row, step, width) + 1;
        plot_cell(state, thirds / 3, interpolate_index(top.column, bottom.column, step, width),
                  "'-."[thirds % 3]);
    }
}

static void draw_edge(rasterizer *state, mrs_grid_cell first, mrs_grid_cell second)
{
    mrs_grid_cell top = first.row <= second.row ? first : second;
    mrs_grid_cell bottom = first.row <= second.row ? second : first;
    int height = bottom.row - top.row;
    if (height > 1 && abs(bottom.column - top.column) <= 3 * height)
        draw_steep_edge(state, top, bottom);
    else
        draw_shallow_edge(state, top, bottom);
}

bool mrs_rasterize_edges(mrs_text_canvas *canvas, const mrs_text_grid *grid)
{
    const mrs_layout *layout = grid->layout;
    /* Under rules with marks, 'X' is a marked point. */
    rasterizer state = {canvas, .diagonal_crossing = mrs_has_marks(layout->rules) ? '%' : 'X'};
    memset(canvas->cells, ' ', (size_t)grid->row_count * sizeof canvas->cells[0]);
    for (unsigned from = 0; from < layout->point_count; from++) {
        uint64_t visible = layout->rules->neighbors[from] & ~layout->occluded_edges[from];
        for (uint64_t ends = mrs_get_bits_above(visible, from); ends;)
            draw_edge(&state, grid->points[from], grid->points[mrs_pop_lsb(&ends)]);
    }
    for (unsigned point = 0; mrs_has_gravity(layout->rules) && point < layout->point_count;
         point++) {
        char *cell = &canvas->cells[grid->points[point].row][grid->points[point].column];
        cell[-MRS_WALL_OFFSET] = cell[MRS_WALL_OFFSET] = '|';
    }
    return state.collision_count <= layout->point_count / 4;
}
