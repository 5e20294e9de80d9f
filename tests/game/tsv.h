/* tsv.h: reads the tab-separated files of expected results in this directory. */
#ifndef GAME_TSV_H
#define GAME_TSV_H

constexpr int TSV_FIELD_COUNT = 4;

/* Calls `visit` with the fields of each row of `file_name` after its header. Returns the number of
 * calls that returned true. */
int visit_tsv_rows(const char *file_name,
                   bool (*visit)(const void *context, char *const fields[TSV_FIELD_COUNT]),
                   const void *context);

#endif
