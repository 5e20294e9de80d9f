/* shipped.c: finds a shipped game by its name, alias or title. */
#include "definition/shipped.h"

#include <morris/rules.h>

#include "base/text.h"
#include "definition/suggest.h"

#include <string.h>

/* Skips the characters in which a title differs from a name: "Nine Men's Morris" is
 * nine-mens-morris. */
static const char *skip_punctuation(const char *text)
{
    static const char curly_apostrophe[] = "\xe2\x80\x99";
    for (;;) {
        if (mrs_is_whitespace(*text) || *text == '-' || *text == '_' || *text == '\'')
            text++;
        else if (strncmp(text, curly_apostrophe, sizeof curly_apostrophe - 1) == 0)
            text += sizeof curly_apostrophe - 1;
        else
            return text;
    }
}

/* Whether `input` is one of `names`, which are in lower case and separated by commas. */
static bool matches_any_name(const char *input, const char *names)
{
    while (*names) {
        const char *cursor = skip_punctuation(input), *end = names + strcspn(names, ",");
        for (; names < end && mrs_to_lower(*cursor) == *names;
             cursor = skip_punctuation(cursor + 1))
            names = skip_punctuation(names + 1);
        if (names == end && !*cursor)
            return true;
        names = end + (*end == ',');
    }
    return false;
}

const mrs_shipped_game *mrs_find_shipped_game(const char *name)
{
    for (size_t i = 0; i < mrs_shipped_game_count; i++) {
        const mrs_shipped_game *game = &mrs_shipped_games[i];
        if (matches_any_name(name, game->name) || matches_any_name(name, game->aliases))
            return game;
    }
    return nullptr;
}

/* The name of the game for which `name` may be a typo, or null. */
static const char *suggest_game(const char *name)
{
    mrs_suggestion suggestion = mrs_make_suggestion(name, strlen(name));
    for (size_t i = 0; i < mrs_shipped_game_count; i++) {
        const mrs_shipped_game *game = &mrs_shipped_games[i];
        mrs_add_candidate(&suggestion, game->name, strlen(game->name), game->name);
        for (const char *alias = game->aliases; *alias; alias += *alias == ',') {
            size_t length = strcspn(alias, ",");
            mrs_add_candidate(&suggestion, alias, length, game->name);
            alias += length;
        }
    }
    return mrs_get_close_match(&suggestion);
}

void mrs_set_unknown_game_error(morris_error **error, morris_status status,
                                const mrs_source_location *name, const char *noun)
{
    char hint[1024];
    mrs_string_writer writer = mrs_make_string_writer(hint, sizeof hint);
    const char *suggestion = suggest_game(name->token);
    if (suggestion)
        mrs_append_format(&writer, "did you mean \"%s\"?", suggestion);
    for (size_t i = 0; !suggestion && i < mrs_shipped_game_count; i++)
        mrs_append_format(&writer, "%s%s", i ? ", " : "the shipped games are ",
                          mrs_shipped_games[i].name);
    mrs_set_error(error, status, name, "no %s is called \"%.1024s\"; %s", noun, name->token, hint);
}

size_t morris_shipped_count(void)
{
    return mrs_shipped_game_count;
}

const char *morris_shipped_name(size_t index)
{
    return index < mrs_shipped_game_count ? mrs_shipped_games[index].name : nullptr;
}
