/* tokens.c: splits a command line into tokens. */
#include "session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Numbers saturate here. It is exact as a double, and leaves headroom for clock arithmetic. */
static constexpr double MAX_NUMBER = 1e18;

char *uci_take_token(char **text)
{
    char *token = *text + strspn(*text, " ");
    *text = token + strcspn(token, " ");
    if (**text)
        *(*text)++ = '\0';
    return token;
}

char *uci_split_at_keyword(char *text, const char *keyword)
{
    size_t length = strlen(keyword);
    for (char *cursor = text; *cursor; cursor++) {
        if ((cursor == text || cursor[-1] == ' ') && strncasecmp(cursor, keyword, length) == 0 &&
            (cursor[length] == ' ' || !cursor[length])) {
            *cursor = '\0';
            return cursor + length + strspn(cursor + length, " ");
        }
    }
    return nullptr;
}

bool uci_parse_number(const char *token, int64_t *number)
{
    char *end = nullptr;
    double value = strtod(token, &end);
    if (end == token || *end || !isfinite(value))
        return false;
    *number = (int64_t)(value > MAX_NUMBER    ? MAX_NUMBER
                        : value < -MAX_NUMBER ? -MAX_NUMBER
                                              : value);
    return true;
}
