/* settings.c: see settings.h. The names and values are those of Sanmill's rule settings. */
#include "record/settings.h"

#include "definition/shipped.h"
#include "record/annotation.h"
#include "record/tags.h"
#include "rules/option_table.h"
#include "rules/predicates.h"

#include <string.h>

static constexpr size_t WORD_SIZE = 64;

/* Sanmill's values for the enumerated settings, by name and in numeric order. */
static const char *const placed_line_actions[] = {"removeOpponentsPieceFromBoard",
                                                  "removeOpponentsPieceFromHandThenOpponentsTurn",
                                                  "removeOpponentsPieceFromHandThenYourTurn",
                                                  "opponentRemovesOwnPiece",
                                                  "markAndDelayRemovingPieces",
                                                  "removalBasedOnMillCounts",
                                                  nullptr};
static const char *const full_board_actions[] = {"firstPlayerLose",
                                                 "firstAndSecondPlayerRemovePiece",
                                                 "secondAndFirstPlayerRemovePiece",
                                                 "sideToMoveRemovePiece",
                                                 "agreeToDraw",
                                                 nullptr};
static const char *const blocked_actions[] = {"endWithStalemateLoss",
                                              "changeSideToMove",
                                              "removeOpponentsPieceAndMakeNextMove",
                                              "removeOpponentsPieceAndChangeSideToMove",
                                              "endWithStalemateDraw",
                                              "bothPlayersRemoveOpponentsPiece",
                                              nullptr};
static const char *const booleans[] = {"false", "true", nullptr};

typedef enum setting_id : uint8_t {
    PIECES_COUNT,
    FLY_PIECE_COUNT,
    PIECES_AT_LEAST_COUNT,
    HAS_DIAGONAL_LINES,
    HAS_MARKS,
    MAY_FLY,
    MAY_MOVE_EARLY,
    DEFENDER_MOVES_FIRST,
    MAY_REMOVE_MULTIPLE,
    MAY_REMOVE_FROM_LINES,
    REMOVES_FROM_HAND,
    RESTRICTS_REPEATED_LINES,
    ONE_TIME_LINES,
    HAS_INTERVENTION_CAPTURES,
    PLACED_LINE_ACTION,
    FULL_BOARD_ACTION,
    BLOCKED_ACTION,
    UNSUPPORTED_FLAG /* A rule that no shipped game has. */
} setting_id;

static const struct setting {
    const char *name;
    setting_id id;
    const char *const *value_names;
} sanmill_settings[] = {
    {"PiecesCount", PIECES_COUNT, nullptr},
    {"FlyPieceCount", FLY_PIECE_COUNT, nullptr},
    {"PiecesAtLeastCount", PIECES_AT_LEAST_COUNT, nullptr},
    {"HasDiagonalLines", HAS_DIAGONAL_LINES, booleans},
    {"HasBannedLocations", HAS_MARKS, booleans},
    {"MayFly", MAY_FLY, booleans},
    {"MayMoveInPlacingPhase", MAY_MOVE_EARLY, booleans},
    {"IsDefenderMoveFirst", DEFENDER_MOVES_FIRST, booleans},
    {"MayRemoveMultiple", MAY_REMOVE_MULTIPLE, booleans},
    {"MayRemoveFromMillsAlways", MAY_REMOVE_FROM_LINES, booleans},
    {"MayOnlyRemoveUnplacedPieceInPlacingPhase", REMOVES_FROM_HAND, booleans},
    {"RestrictRepeatedMillsFormation", RESTRICTS_REPEATED_LINES, booleans},
    {"OneTimeUseMill", ONE_TIME_LINES, booleans},
    {"EnableInterventionCapture", HAS_INTERVENTION_CAPTURES, booleans},
    {"InterventionCaptureEnabled", HAS_INTERVENTION_CAPTURES, booleans},
    {"MillFormationActionInPlacingPhase", PLACED_LINE_ACTION, placed_line_actions},
    {"BoardFullAction", FULL_BOARD_ACTION, full_board_actions},
    {"StalemateAction", BLOCKED_ACTION, blocked_actions},
    {"EnableCustodianCapture", UNSUPPORTED_FLAG, booleans},
    {"CustodianCaptureEnabled", UNSUPPORTED_FLAG, booleans},
    {"EnableLeapCapture", UNSUPPORTED_FLAG, booleans},
    {"LeapCaptureEnabled", UNSUPPORTED_FLAG, booleans},
    {"StopPlacingWhenTwoEmptySquares", UNSUPPORTED_FLAG, booleans},
};

static bool has_diagonals(const morris_rules *rules)
{
    morris_point outer = mrs_find_point(rules, "a7", 2);
    morris_point middle = mrs_find_point(rules, "b6", 2);
    return outer != MORRIS_POINT_NONE && middle != MORRIS_POINT_NONE &&
           mrs_test_bit(rules->neighbors[outer], (unsigned)middle);
}

static bool fits_full_board_action(const morris_rules *rules, uint32_t action)
{
    if (rules->total_men[0] + rules->total_men[1] < rules->point_count || mrs_has_tally(rules))
        return true;
    /* Either ending fits either rule, because a record's result is checked separately. */
    if (!mrs_does_full_board_remove(rules))
        return action == 0 || action == 4;
    return action == (rules->options.full_board == MRS_FULL_BOARD_REMOVE_ONE ? 3 : 1);
}

/* Whether `rules` are consistent with the setting `id` having Sanmill's numeric `value`. */
static bool fits_setting(const morris_rules *rules, setting_id id, uint32_t value)
{
    const bool removes_from_hand = mrs_do_placed_lines_remove_from_hand(rules);
    const bool can_fly = mrs_can_fly_with_men(rules, 1);
    switch (id) {
    case PIECES_COUNT:
        return value == rules->hand[0] && value == rules->hand[1];
    case FLY_PIECE_COUNT:
        return !can_fly || value == rules->options.fly_at;
    case PIECES_AT_LEAST_COUNT:
        return value == rules->lose_below;
    case HAS_DIAGONAL_LINES:
        return value == has_diagonals(rules);
    case HAS_MARKS: /* This and REMOVES_FROM_HAND stay false where PLACED_LINE_ACTION is used. */
        return !value || mrs_has_marks(rules);
    case REMOVES_FROM_HAND:
        return !value || removes_from_hand;
    case MAY_FLY:
        return value == can_fly;
    case MAY_MOVE_EARLY:
        return value == mrs_can_move_with_hand(rules, 1);
    case DEFENDER_MOVES_FIRST:
        return value == mrs_has_first_mover_pass(rules);
    case MAY_REMOVE_MULTIPLE:
        return value == mrs_has_removals_per_line(rules);
    case MAY_REMOVE_FROM_LINES:
        return value != mrs_do_lines_protect(rules);
    case RESTRICTS_REPEATED_LINES:
        return value == mrs_has_no_return(rules);
    case ONE_TIME_LINES:
        return value != mrs_can_reuse_lines(rules);
    case HAS_INTERVENTION_CAPTURES:
        return value == mrs_has_captures(rules);
    case PLACED_LINE_ACTION:
        return value == (removes_from_hand      ? 1
                         : mrs_has_marks(rules) ? 4
                         : mrs_has_tally(rules) ? 5
                                                : 0);
    case FULL_BOARD_ACTION:
        return fits_full_board_action(rules, value);
    case BLOCKED_ACTION:
        return value == (mrs_does_blocked_side_lose(rules)   ? 0
                         : mrs_does_blocked_side_pass(rules) ? 1
                                                             : 4);
    default:
        return !value;
    }
}

/* Parses a number, or one of `value_names`, which may be null. */
static bool parse_value(const char *text, const char *const *value_names, uint32_t *value)
{
    const char *dot = strrchr(text, '.'); /* As in "BoardFullAction.agreeToDraw". */
    text = dot ? dot + 1 : text;
    for (*value = 0; value_names && value_names[*value]; ++*value)
        if (mrs_equals_ignore_case(text, strlen(text), value_names[*value]))
            return true;
    return mrs_parse_uint(text, strlen(text), UINT32_MAX, value);
}

/* Whether `name` is a known setting and `value` is a value of it that `rules` do not have. */
static bool is_contradiction(const morris_rules *rules, const char *name, const char *value)
{
    const size_t length = strlen(name);
    uint32_t number = 0;
    for (size_t i = 0; i < MRS_COUNT_OF(sanmill_settings); i++)
        if (mrs_equals_ignore_case(name, length, sanmill_settings[i].name))
            return parse_value(value, sanmill_settings[i].value_names, &number) &&
                   !fits_setting(rules, sanmill_settings[i].id, number);
    if (strcmp(name, "hand") == 0)
        return parse_value(value, nullptr, &number) && !fits_setting(rules, PIECES_COUNT, number);

    for (const mrs_option *option = mrs_option_table; option < mrs_option_table + MRS_OPTION_COUNT;
         option++) {
        if (option->is_draw_rule || strcmp(name, option->key) != 0)
            continue;
        if (mrs_is_numeric_option(option))
            return parse_value(value, nullptr, &number) &&
                   number != mrs_get_option(&rules->options, option);
        for (; number < MRS_MAX_OPTION_VALUES && option->values[number].name; number++)
            if (strcmp(value, option->values[number].name) == 0)
                return number != mrs_get_option(&rules->options, option);
    }
    return false;
}

typedef struct name_and_value {
    char name[WORD_SIZE], value[WORD_SIZE];
} name_and_value;

/* Copies the identifier or number at `text` into `word`, cut to fit, and returns its end. */
static const char *copy_word(const char *text, char word[WORD_SIZE])
{
    mrs_string_writer writer = mrs_make_string_writer(word, WORD_SIZE);
    while (mrs_is_letter(*text) || mrs_is_digit(*text) || *text == '_' ||
           (*text == '.' && mrs_is_letter(text[1])))
        mrs_append_char(&writer, *text++);
    return text;
}

/* Finds the first setting in the intro or the tags of `record` that contradicts `rules`. In the
 * intro a setting is `name = value` or `name: value`, and either word may be quoted. */
static bool find_contradiction(const morris_record *record, const morris_rules *rules,
                               name_and_value *found)
{
    const char *text = mrs_get_text(&mrs_get_annotation(record, MORRIS_NODE_ROOT)->comment);
    while (*text) {
        const char *name_end = copy_word(text, found->name);
        const char *sign = name_end + (name_end > text ? strspn(name_end, " \t\"'") : 0);
        if (name_end > text && (*sign == '=' || *sign == ':')) {
            copy_word(sign + 1 + strspn(sign + 1, " \t\"'"), found->value);
            if (is_contradiction(rules, found->name, found->value))
                return true;
        }
        text = name_end > text ? name_end : text + 1;
    }
    for (size_t i = 0; i < record->tag_count; i++) {
        if (record->tags[i].kind != MRS_TAG_OTHER)
            continue;
        copy_word(mrs_get_tag_name(&record->tags[i]), found->name);
        copy_word(mrs_get_text(&record->tags[i].value), found->value);
        if (is_contradiction(rules, found->name, found->value))
            return true;
    }
    return false;
}

static unsigned count_different_options(const morris_rules *first, const morris_rules *second)
{
    unsigned count = 0;
    for (const mrs_option *option = mrs_option_table; option < mrs_option_table + MRS_OPTION_COUNT;
         option++)
        count +=
            mrs_get_option(&first->options, option) != mrs_get_option(&second->options, option);
    return count;
}

/* Finds the shipped game with the board size of `rules` that fits all the settings of `record` and
 * differs least from `rules`. `name` receives its name, or null. */
[[nodiscard]] static morris_status find_fitting_game(const morris_record *record,
                                                     const morris_rules *rules, const char **name)
{
    unsigned min_difference = UINT32_MAX;
    *name = nullptr;
    for (size_t i = 0; i < morris_shipped_count(); i++) {
        name_and_value contradiction;
        morris_rules *shipped = nullptr;
        MRS_TRY(morris_rules_load(morris_shipped_name(i), nullptr, &shipped, nullptr));
        unsigned difference = count_different_options(rules, shipped);
        if (shipped->point_count == rules->point_count && difference < min_difference &&
            !find_contradiction(record, shipped, &contradiction)) {
            min_difference = difference;
            *name = morris_shipped_name(i);
        }
        morris_rules_free(shipped);
    }
    return MORRIS_OK;
}

morris_status mrs_check_settings(const morris_record *record, const morris_rules *rules,
                                 bool suggests_game, morris_error **error)
{
    name_and_value found;
    if (!find_contradiction(record, rules, &found))
        return MORRIS_OK;
    const char *fitting_game = nullptr;
    if (suggests_game && find_fitting_game(record, rules, &fitting_game))
        return mrs_fail_memory(error);
    const mrs_source_location location = {.token = found.name, .length = strlen(found.name)};
    const char *title = morris_rules_title(rules);
    return mrs_fail_at(error, MORRIS_E_NOTATION, &location,
                       "the setting %s = %s contradicts the rules given%s%.100s%s%s", found.name,
                       found.value, *title ? ", " : "", title,
                       fitting_game ? "; the settings fit " : "", fitting_game ? fitting_game : "");
}

const char *mrs_find_other_game_in_intro(const morris_record *record, const morris_rules *rules)
{
    const char *text = mrs_get_text(&mrs_get_annotation(record, MORRIS_NODE_ROOT)->comment);
    while (*text) {
        size_t length = strcspn(text, "\n:=");
        char field[WORD_SIZE];
        mrs_string_writer writer = mrs_make_string_writer(field, sizeof field);
        mrs_append_bytes(&writer, text, length);
        const mrs_shipped_game *game =
            length < sizeof field ? mrs_find_shipped_game(field) : nullptr;
        if (game && strcmp(game->name, morris_rules_name(rules)) != 0)
            return game->name;
        text += length + (text[length] != '\0');
    }
    return nullptr;
}
