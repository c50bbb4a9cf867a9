#include "director/model/run.h"

static const char *const kind_words[] = {"attack", "raid", "scene", "journey",
                                         "escort", "task", NULL};

#define OWNER struct part
static const struct field part_fields[] = {
    FIELD("archetype", archetype, FIELD_TEXT),
    FIELD("npc", npc, FIELD_TEXT),
    FIELD("side", side, FIELD_INT),
    FIELD("cast", cast, FIELD_BOOL),
    FIELD("decisive", decisive, FIELD_BOOL),
    FIELD("appeared", appeared, FIELD_BOOL),
    FIELD("fought", fought, FIELD_BOOL),
    {0},
};
static const struct record part_record = {sizeof(OWNER), part_fields};
#undef OWNER

#define OWNER struct run_player
static const struct field player_fields[] = {FIELD("id", id, FIELD_TEXT), {0}};
const struct record run_player_record = {sizeof(OWNER), player_fields};
#undef OWNER

#define OWNER struct run
static const struct field run_fields[] = {
    FIELD_OF("claim", claim, FIELD_RECORD, claim_record),
    FIELD("label", label, FIELD_TEXT),
    FIELD_AMONG("kind", kind, kind_words),
    FIELD("player", player, FIELD_TEXT),
    FIELD("alone", alone, FIELD_BOOL),
    FIELD_OF("players", players, FIELD_TABLE, run_player_record),
    FIELD("has_place", has_place, FIELD_BOOL),
    FIELD_OF("place", place, FIELD_RECORD, location_record),
    FIELD_OF("parts", parts, FIELD_LIST, part_record),
    FIELD("fallen", fallen, FIELD_INT),
    FIELD("escaped", escaped, FIELD_INT),
    FIELD("neared", neared, FIELD_BOOL),
    FIELD("met", met, FIELD_BOOL),
    FIELD("counted", counted, FIELD_BOOL),
    FIELD("open_ended", open_ended, FIELD_BOOL),
    FIELD("drawn", drawn, FIELD_BOOL),
    FIELD("threat", threat, FIELD_REAL),
    FIELD("strength", strength, FIELD_REAL),
    FIELD("health", health, FIELD_REAL),
    FIELD("began_s", began_s, FIELD_REAL),
    FIELD("stirred_s", stirred_s, FIELD_REAL),
    FIELD("stay_s", stay_s, FIELD_REAL),
    FIELD("leg", leg, FIELD_INT),
    FIELD("gap_m", gap_m, FIELD_REAL),
    {0},
};
const struct record run_record = {sizeof(OWNER), run_fields};
#undef OWNER

#define OWNER struct run_history
static const struct field history_fields[] = {
    FIELD("label", label, FIELD_TEXT),     FIELD("runs", runs, FIELD_INT),
    FIELD("outcome", outcome, FIELD_TEXT), FIELD("began_s", began_s, FIELD_REAL),
    FIELD("ended_s", ended_s, FIELD_REAL), {0},
};
const struct record run_history_record = {sizeof(OWNER), history_fields};
#undef OWNER
