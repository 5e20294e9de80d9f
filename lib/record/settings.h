/* settings.h: checks rule settings in a record's header against the rules that it is read under. */
#ifndef MRS_SETTINGS_H
#define MRS_SETTINGS_H

#include "record/record.h"

/* Looks for settings such as "PiecesCount = 12" in the intro and the tags of `record`. They are
 * Sanmill's, or keys of a definition. Fails with MORRIS_E_NOTATION if one contradicts `rules`; the
 * message names it. If `suggests_game`, which loads every shipped game, it also names one that
 * fits all the settings. */
[[nodiscard]] morris_status mrs_check_settings(const morris_record *record,
                                               const morris_rules *rules, bool suggests_game,
                                               morris_error **error);

/* The name of a shipped game other than that of `rules`, if a line of the intro of `record`
 * names it, alone or after a label such as "Variant:". Otherwise null. */
const char *mrs_find_other_game_in_intro(const morris_record *record, const morris_rules *rules);

#endif
