/* options.c: the `setoption` command, and the list of options. */
#include "session.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* An engine's transposition table has a fixed size, so this replaces the engine. */
static void set_hash_size(uci_session *session, int64_t size_mib)
{
    const morris_engine_options options = {.struct_size = sizeof options,
                                           .hash_mib = (uint32_t)size_mib};
    morris_engine *engine = nullptr;
    morris_error *error = nullptr;
    if (!uci_check_status(session, morris_engine_new(session->rules, &options, &engine, &error),
                          &error))
        return;
    /* It cannot fail: the previous engine had the same rules and accepted these tables. */
    morris_engine_set_tables(engine, session->tables, nullptr);
    morris_engine_free(session->engine);
    session->engine = engine;
}

static void set_level(uci_session *session, int64_t level)
{
    session->level = (uint32_t)level;
}

static void set_multi_pv_count(uci_session *session, int64_t count)
{
    session->multi_pv_count = (uint32_t)count;
}

static void set_seed(uci_session *session, int64_t seed)
{
    session->seed = (uint64_t)seed;
}

/* The options of UCI's type "spin": integers in a range. */
static const struct spin_option {
    const char *name;
    int64_t default_value, min, max;
    void (*set_value)(uci_session *session, int64_t value);
} spin_options[] = {
    {"Hash", 4, 1, 65536, set_hash_size},
    {"Level", MORRIS_LEVEL_HIGHEST, MORRIS_LEVEL_LOWEST, MORRIS_LEVEL_HIGHEST, set_level},
    {"MultiPV", 1, 1, 1000, set_multi_pv_count},
    {"Seed", 0, 0, INT32_MAX, set_seed},
    {}};

static void set_spin_option(uci_session *session, const struct spin_option *option,
                            const char *value)
{
    int64_t number = 0;
    if (uci_parse_number(value, &number) && number >= option->min && number <= option->max)
        option->set_value(session, number);
    else
        uci_report_error(session,
                         "%s must be a number from %" PRId64 " to %" PRId64 ", not \"%.40s\"",
                         option->name, option->min, option->max, value);
}

static void set_ponder(uci_session *session, const char *value)
{
    if (strcasecmp(value, "true") == 0 || strcasecmp(value, "false") == 0)
        session->is_ponder_enabled = strcasecmp(value, "true") == 0;
    else
        uci_report_error(session, "Ponder must be true or false, not \"%.40s\"", value);
}

static void set_tables(uci_session *session, const char *directory)
{
    morris_tables *tables = nullptr;
    morris_error *error = nullptr;
    morris_status status = MORRIS_OK;
    if (*directory && strcmp(directory, "<empty>") != 0)
        status = morris_tables_open(session->rules, directory, nullptr, &tables, &error);
    if (status == MORRIS_OK)
        status = morris_engine_set_tables(session->engine, tables, &error);
    if (!uci_check_status(session, status, &error)) {
        morris_tables_free(tables);
        return;
    }
    morris_tables_free(session->tables);
    session->tables = tables;
}

void uci_send_options(uci_session *session)
{
    for (const struct spin_option *option = spin_options; option->name; option++) {
        char line[128];
        snprintf(line, sizeof line,
                 "option name %s type spin default %" PRId64 " min %" PRId64 " max %" PRId64,
                 option->name, option->default_value, option->min, option->max);
        uci_send_line(session, line);
    }
    uci_send_line(session, "option name Ponder type check default false");
    uci_send_line(session, "option name Tables type string default <empty>");
}

void uci_set_option(uci_session *session, char *arguments)
{
    char *value = uci_split_at_keyword(arguments, "value");
    char *name = uci_split_at_keyword(arguments, "name");
    if (!name || !value) {
        uci_report_error(session, "expected \"setoption name NAME value VALUE\"");
        return;
    }
    for (size_t length = strlen(name); length && name[length - 1] == ' ';)
        name[--length] = '\0';
    const struct spin_option *option = spin_options;
    while (option->name && strcasecmp(name, option->name) != 0)
        option++;
    if (option->name)
        set_spin_option(session, option, uci_take_token(&value));
    else if (strcasecmp(name, "Ponder") == 0)
        set_ponder(session, uci_take_token(&value));
    else if (strcasecmp(name, "Tables") == 0)
        set_tables(session, value); /* A path may contain spaces. */
    else
        uci_report_error(session, "unknown option \"%.40s\"", name);
}
