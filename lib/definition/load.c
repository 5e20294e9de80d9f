/* load.c: the public functions that load rules. */
#include "base/os_files.h"
#include "definition/read.h"
#include "definition/shipped.h"
#include "definition/yaml_error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static morris_status build_and_check_size(morris_rules *rules, const char *text, size_t length,
                                          const char *overrides, morris_error **error)
{
    MRS_TRY(mrs_build_rules(rules, text, length, overrides, error));
    /* Records and tables store the written-out definition, so that text must load too. */
    if (!rules->is_shipped && morris_rules_definition(rules, nullptr, 0) > MRS_MAX_DEFINITION_SIZE)
        return mrs_fail(error, MORRIS_E_LIMIT,
                        "written out in full, the definition is longer than %d bytes",
                        MRS_MAX_DEFINITION_SIZE);
    return MORRIS_OK;
}

static morris_status parse_rules(const char *text, size_t length, const char *overrides,
                                 bool is_shipped, morris_rules **out, morris_error **error)
{
    morris_rules *rules = mrs_create_rules();
    if (!rules)
        return mrs_fail_memory(error);
    rules->is_shipped = is_shipped;
    morris_status status = build_and_check_size(rules, text, length, overrides, error);
    if (status)
        mrs_release_rules(rules);
    else
        *out = rules;
    return status;
}

static void clear_outputs(morris_rules **out, morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
}

static morris_status fail_not_found(const char *noun, const char *name, morris_error **error)
{
    const mrs_source_location location = {.token = name, .length = strlen(name)};
    return mrs_fail_unknown_game(error, MORRIS_E_NOT_FOUND, &location, noun);
}

morris_status morris_rules_parse(const char *text, size_t length, const char *overrides,
                                 morris_rules **out, morris_error **error)
{
    clear_outputs(out, error);
    MRS_REQUIRE_NON_NULL(error, text);
    MRS_REQUIRE_NON_NULL(error, out);
    return parse_rules(text, length, overrides, false, out, error);
}

morris_status morris_rules_load(const char *name, const char *overrides, morris_rules **out,
                                morris_error **error)
{
    clear_outputs(out, error);
    MRS_REQUIRE_NON_NULL(error, name);
    MRS_REQUIRE_NON_NULL(error, out);
    const mrs_shipped_game *game = mrs_find_shipped_game(name);
    if (!game)
        return fail_not_found("shipped game", name, error);
    morris_status status = parse_rules(game->text, strlen(game->text), overrides, true, out, error);
    /* An override can conflict with a line of the shipped file. */
    if (status && error && *error && (*error)->line)
        mrs_prefix_error(error, game->name);
    return status;
}

/* Reads at most MRS_MAX_DEFINITION_SIZE + 1 bytes into `text`. The extra byte lets the parser
 * reject a file that is too long. */
static morris_status read_file(const char *path, char *text, size_t *length, morris_error **error)
{
    FILE *file = nullptr;
    int error_code = mrs_open_stream(path, &file);
    if (error_code)
        return mrs_fail_to_read(error, path, error_code);
    *length = fread(text, 1, MRS_MAX_DEFINITION_SIZE + 1, file);
    error_code = ferror(file) ? errno : 0;
    (void)fclose(file);
    return error_code ? mrs_fail_to_read(error, path, error_code) : MORRIS_OK;
}

static morris_status parse_file(const char *path, char *buffer, const char *overrides,
                                morris_rules **out, morris_error **error)
{
    size_t length = 0;
    MRS_TRY(read_file(path, buffer, &length, error));
    morris_status status = parse_rules(buffer, length, overrides, false, out, error);
    mrs_prefix_error(error, path);
    return status;
}

morris_status morris_rules_load_file(const char *path, const char *overrides, morris_rules **out,
                                     morris_error **error)
{
    clear_outputs(out, error);
    MRS_REQUIRE_NON_NULL(error, path);
    MRS_REQUIRE_NON_NULL(error, out);
    char *buffer = malloc(MRS_MAX_DEFINITION_SIZE + 1);
    if (!buffer)
        return mrs_fail_memory(error);
    morris_status status = parse_file(path, buffer, overrides, out, error);
    free(buffer);
    return status;
}

morris_status morris_rules_open(const char *name_or_path, const char *overrides, morris_rules **out,
                                morris_error **error)
{
    clear_outputs(out, error);
    MRS_REQUIRE_NON_NULL(error, name_or_path);
    MRS_REQUIRE_NON_NULL(error, out);
    if (mrs_find_shipped_game(name_or_path))
        return morris_rules_load(name_or_path, overrides, out, error);
    morris_status status = morris_rules_load_file(name_or_path, overrides, out, error);
    if (status == MORRIS_E_NOT_FOUND && !strpbrk(name_or_path, "/."))
        return fail_not_found("shipped game or file", name_or_path, error);
    return status;
}
