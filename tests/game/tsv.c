#include "game/tsv.h"

#include "source_directory.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int visit_tsv_rows(const char *file_name,
                   bool (*visit)(const void *context, char *const fields[TSV_FIELD_COUNT]),
                   const void *context)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/game/%s", TESTS_DIR, file_name);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char line[16384];
    assert_non_null(fgets(line, sizeof line, file));
    int count = 0;
    while (fgets(line, sizeof line, file)) {
        assert_non_null(strchr(line, '\n'));
        char *fields[TSV_FIELD_COUNT];
        for (int i = 0; i < TSV_FIELD_COUNT; i++) {
            fields[i] = strtok(i ? nullptr : line, "\t\r\n");
            assert_non_null(fields[i]);
        }
        count += visit(context, fields);
    }
    fclose(file);
    return count;
}
