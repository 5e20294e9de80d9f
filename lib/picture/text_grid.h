/* text_grid.h: fits a layout to a grid of characters, and rasterizes its edges. */
#ifndef MRS_TEXT_GRID_H
#define MRS_TEXT_GRID_H

#include "picture/layout.h"

constexpr int MRS_GRID_MAX_ROWS = 48;
constexpr int MRS_GRID_MAX_COLUMNS = 128;
/* A board with gravity is drawn as a rack, with a wall this many cells to each side of a point. */
constexpr int MRS_WALL_OFFSET = 2;

typedef struct mrs_grid_cell {
    int row, column;
} mrs_grid_cell;

typedef struct mrs_text_grid {
    const mrs_layout *layout;
    /* The cell of each point. The cells to its left and right exist and hold no point. */
    mrs_grid_cell points[MRS_MAX_POINTS];
    int row_count, column_count;
} mrs_text_grid;

typedef struct mrs_text_canvas {
    char cells[MRS_GRID_MAX_ROWS][MRS_GRID_MAX_COLUMNS];
} mrs_text_canvas;

/* Finds the smallest grid on which all points are distinct and every edge is visible. If
 * `with_names` is true, each point needs space for its name. Returns false if no grid fits. */
[[nodiscard]] bool mrs_fit_text_grid(mrs_text_grid *grid, const mrs_layout *layout,
                                     bool with_names);

/* Whether the axis labels remain unambiguous after rounding to cells. */
bool mrs_can_label_axes(const mrs_text_grid *grid);

/* Clears `canvas` and draws the edges that are not occluded, or the walls of a rack. Returns false
 * if the edges cross too often to be followed. */
bool mrs_rasterize_edges(mrs_text_canvas *canvas, const mrs_text_grid *grid);

int mrs_get_name_length(const mrs_layout *layout, unsigned point);
int mrs_get_max_name_length(const mrs_layout *layout);

#endif
