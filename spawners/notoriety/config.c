/* Notoriety's config keys and saved state. */
#include "director/arbiter/set_piece.h"
#include "director/lint/rosters.h"
#include "spawners/notoriety/notoriety.h"

#define DELIVERY(text) CHOICE("delivery", delivery, "deliveries", text, .required = false)
#define ARCHETYPE(text) \
    KEY("archetype", archetype, KEY_NAME, text, .refers = "archetypes", .required = true)

#define OWNER struct level
static const struct key level_keys[] = {
    KEY("points", points, KEY_NUMBER, "The points at which it begins.", .min = 0.001,
        .max = NO_BOUND, .required = true),
    ROSTER("The archetypes that its waves are drawn from."),
    DELIVERY("How they arrive."),
    INTEGER("waves", waves, 1, 1000, 3,
            "Waves before the law lets up, or at the top level, before the capstone."),
    NUMBER("share", share, 0.01, 100, 1, "A wave's size, as a share of the budget."),
    NUMBER("max_threat", max_threat, 0, 1000000, 0,
           "The most threat in one wave; 0 for no bound of its own."),
    {0},
};
static const struct schema level_schema = {.size = sizeof(OWNER), .keys = level_keys};
#undef OWNER

#define OWNER struct capstone
static const struct key capstone_keys[] = {
    ARCHETYPE("Its archetype."),
    DELIVERY("How it arrives."),
    SCALES("The least and the greatest strength that it is given, to fit the player and the story. "
           "Without this it is as authored."),
    NUMBER("suspense_s", suspense_s, 0, DAY_S, 6,
           "The time from the capstone_incoming cue to its spawn."),
    NUMBER("timeout_s", timeout_s, 1, DAY_S, 180,
           "After this long it withdraws, and the waves start over."),
    {0},
};
static const struct schema capstone_schema = {.size = sizeof(OWNER), .keys = capstone_keys};
#undef OWNER

#define OWNER struct chase
static const struct key chase_keys[] = {
    ARCHETYPE("Its archetype."),
    INTEGER("min_level", min_level, 1, 1000, 2,
            "The first level that has it, or the top one if that is lower."),
    NUMBER("after_s", after_s, 0, DAY_S, 10, "The time at that level before it appears."),
    NUMBER("lasts_s", lasts_s, 1, DAY_S, 60, "After this long it has got away."),
    NUMBER("cooldown_s", cooldown_s, 0, DAY_S, 90, "The time before another one can appear."),
    {0},
};
static const struct schema chase_schema = {.size = sizeof(OWNER), .keys = chase_keys};
#undef OWNER

#define OWNER struct roadblocks
static const struct key roadblock_keys[] = {
    ROSTER("The archetypes that block the road."),
    INTEGER("min_level", min_level, 1, 1000, 1, "The first level that has them."),
    INTEGER("per_lane", per_lane, 1, 8, 1, "NPCs for each lane, one behind another."),
    NUMBER("min_speed_mps", min_speed_mps, 0.1, 1000, 10,
           "The player must be at least this fast, along a road."),
    NUMBER("ahead_s", ahead_s, 0, 60, 5, "How far ahead it stands, within despawn distance."),
    SPAN("cooldown_s", cooldown_s, 0, DAY_S, "[20, 30]", "The time between two roadblocks."),
    {0},
};
static const struct schema roadblock_schema = {.size = sizeof(OWNER), .keys = roadblock_keys};
#undef OWNER

static void check_track(const struct track *settings, const struct rules *rules,
                        struct findings *findings)
{
    const struct faction *faction = entry_find(&rules->factions, settings->faction);
    if (faction && !stance_may_attack(faction->stance) &&
        findings_trust(findings, &faction->entry, "stance"))
        findings_error(findings, &settings->entry, "faction",
                       "\"%s\" has the stance %s, so it never turns on a player", settings->faction,
                       stance_words[faction->stance]);
    if (!settings->levels.count)
        findings_error(findings, &settings->entry, "levels", "is required, and must not be empty");
    double points_below = 0;
    FOR_EACH (const struct level, level, &settings->levels) {
        if (!findings_trust(findings, &level->entry, "points"))
            continue;
        if (level->points <= points_below)
            findings_error(findings, &level->entry, "points",
                           "%g is not above the level before, at %g", level->points, points_below);
        points_below = level->points;
    }
}

static bool any_crime_earns(const struct track *settings)
{
    FOR_EACH (const struct config_value, crime, &settings->crimes)
        if (crime->number > 0)
            return true;
    return false;
}

static void advise_track(const struct track *settings, const char *name, const struct rules *rules,
                         struct findings *findings)
{
    const struct choice *usual = rules->placement.delivery;
    if (!any_crime_earns(settings))
        findings_warn(findings, &settings->entry, "crimes",
                      "none earns points, so a level is never reached but by an override");
    advise_attacks(&settings->entry, "levels", name, false, rules, findings);
    FOR_EACH (const struct level, level, &settings->levels)
        advise_roster(level->roster,
                      (struct sending){name, true, level->share, level->max_threat,
                                       level->delivery ? level->delivery : usual},
                      rules, findings);
    const struct capstone *capstone = settings->capstone;
    if (capstone)
        advise_member(&capstone->entry, "archetype", capstone->archetype,
                      (struct sending){.attacks = true,
                                       .delivery = capstone->delivery ? capstone->delivery : usual},
                      rules, findings);
    if (settings->chase)
        advise_member(&settings->chase->entry, "archetype", settings->chase->archetype,
                      (struct sending){.delivery = usual}, rules, findings);
    if (settings->roadblocks)
        advise_roster(settings->roadblocks->roster, (struct sending){.attacks = true}, rules,
                      findings);
    if (settings->roadblocks && (size_t)settings->roadblocks->min_level > settings->levels.count)
        findings_warn(findings, &settings->roadblocks->entry, "min_level",
                      "is above the top level, so there are never roadblocks");
}

#define OWNER struct track
static const struct key track_keys[] = {
    KEY("faction", faction, KEY_NAME,
        "The faction that keeps this track. If its stance is law, it turns only on a player who "
        "has "
        "a level on a track that names it.",
        .refers = "factions"),
    KEY("crimes", crimes, KEY_NUMBER, "The points for each crime.", .shape = SHAPE_MAP,
        .max = NO_BOUND),
    KEY("levels", levels, KEY_SECTION, "The levels, lowest first. A track needs at least one.",
        .shape = SHAPE_LIST, .schema = &level_schema),
    NUMBER("witness_delay_s", witness_delay_s, 0, DAY_S, 0,
           "A first crime counts only after this, and not if its witness is killed meanwhile."),
    NUMBER("unwitnessed_share", unwitnessed_share, 0, 1, 0,
           "The share of its points that an unwitnessed crime earns."),
    NUMBER("headroom", headroom, 1, 1000, 1.25, "Points stop at this many times the top level's."),
    NUMBER("response_s", response_s, 0, DAY_S, 2,
           "The time from gaining notoriety to the first warning."),
    NUMBER("warning_s", warning_s, 0, DAY_S, 3, "The time from the wave_incoming cue to the wave."),
    NUMBER("beaten_share", beaten_share, 0.01, 1, 0.75,
           "A wave is beaten when this share of it is dead, and its fight needs no more."),
    NUMBER("wave_timeout_s", wave_timeout_s, 1, DAY_S, 40,
           "After this long a wave is over, beaten or not."),
    SPAN("lull_s", lull_s, 0, DAY_S, "[6, 10]",
         "The time from the end of a wave to the next warning."),
    NUMBER("give_up_s", give_up_s, 1, DAY_S, 60,
           "If a wave cannot be sent for this long, the law loses the trail."),
    NUMBER("sight_m", sight_m, 0, FAR_M, 40,
           "An alert law NPC sees the player this far, and one who fights, twice as far."),
    NUMBER("escape_m", escape_m, 0, FAR_M, 80,
           "Between waves, a player this near to where they were last seen has not escaped."),
    NUMBER("lose_s", lose_s, 0, DAY_S, 15,
           "Unseen for this long, the player is lost, and a search begins."),
    NUMBER("search_s", search_s, 0, DAY_S, 15, "The search lasts this long before points decay."),
    NUMBER("decay_per_s", decay_per_s, 0, NO_BOUND, 4,
           "Points lost each second once the search is over."),
    NUMBER("forget_s", forget_s, 0, DAY_S, 60,
           "Points below the first level decay after this long."),
    KEY("safehouse", safehouse, KEY_NAME, "The name or tag of the regions in which a pursuit ends.",
        .fallback = "\"safehouse\""),
    NUMBER("safehouse_s", safehouse_s, 0, DAY_S, 3,
           "How long the player must stay in a safehouse."),
    OPTIONAL("capstone", capstone, capstone_schema,
             "The last enemy of the top level. Killing it ends the pursuit."),
    OPTIONAL("chase", chase, chase_schema, "An NPC who flees. Killing it ends the pursuit early."),
    OPTIONAL("roadblocks", roadblocks, roadblock_schema,
             "Blocks across the map's roads, ahead of the player."),
    {0},
};
static const struct schema track_schema = {
    .size = sizeof(OWNER), .keys = track_keys, .extendable = true};
#undef OWNER

static void check_notoriety(const void *section, const struct rules *rules,
                            struct findings *findings)
{
    const struct notoriety *settings = section;
    if (settings->tracks.count > TRACKS_MAX)
        findings_error(findings, &settings->entry, "tracks", "at most %d", TRACKS_MAX);
    if (settings->tracks.count || findings_trust(findings, &settings->entry, "tracks"))
        for (size_t i = 0; i < tracks_count(settings); i++)
            check_track(track_at(settings, i), rules, findings);
}

static void advise_notoriety(const void *section, const struct rules *rules,
                             struct findings *findings)
{
    const struct notoriety *settings = section;
    for (size_t i = 0; i < tracks_count(settings); i++)
        advise_track(track_at(settings, i), settings->entry.name, rules, findings);
    const struct track *sole = &settings->sole;
    const struct {
        const char *key;
        bool given;
    } content[] = {
        {"faction", sole->faction != NULL}, {"crimes", sole->crimes.count > 0},
        {"levels", sole->levels.count > 0}, {"capstone", sole->capstone != NULL},
        {"chase", sole->chase != NULL},     {"roadblocks", sole->roadblocks != NULL},
    };
    for (size_t i = 0; settings->tracks.count && i < COUNT_OF(content); i++)
        if (content[i].given)
            findings_warn(findings, &settings->entry, content[i].key,
                          "has no effect beside tracks; move it into one of them");
}

#define OWNER struct notoriety
static const struct key notoriety_keys[] = {
    MIXIN(sole, track_schema),
    KEY("tracks", tracks, KEY_SECTION,
        "Separate kinds of notoriety, which share the budget. Each takes all the other keys of "
        "spawners.notoriety, and those that have a default take it from there. Without tracks, "
        "spawners.notoriety is the one track, named notoriety.",
        .shape = SHAPE_MAP, .schema = &track_schema, .divides_holder = true),
    {0},
};
const struct schema notoriety_schema = {.size = sizeof(OWNER),
                                        .keys = notoriety_keys,
                                        .check = check_notoriety,
                                        .advise = advise_notoriety};
#undef OWNER

#define OWNER struct report
static const struct field report_fields[] = {
    FIELD("points", points, FIELD_REAL),
    FIELD("wait_s", wait_s, FIELD_REAL),
    FIELD("witness", witness, FIELD_TEXT),
    {0},
};
static const struct record report_record = {sizeof(OWNER), report_fields};
#undef OWNER

static const char *const stage_words[] = {"none",  "lull",     "warned",   "wave",
                                          "spent", "suspense", "capstone", NULL};

#define OWNER struct pursuit_state
static const struct field pursuit_fields[] = {
    FIELD("player", player, FIELD_TEXT),
    FIELD_OF("reports", reports, FIELD_LIST, report_record),
    FIELD("lawful_s", lawful_s, FIELD_REAL),
    FIELD_AMONG("stage", stage, stage_words),
    FIELD("wait_s", wait_s, FIELD_REAL),
    FIELD("waves", waves, FIELD_INT),
    FIELD("encounter", encounter, FIELD_TEXT),
    FIELD("wave_size", wave_size, FIELD_INT),
    FIELD("wave_kills", wave_kills, FIELD_INT),
    FIELD("sent_s", sent_s, FIELD_REAL),
    FIELD("arrived", arrived, FIELD_BOOL),
    FIELD("answered", answered, FIELD_BOOL),
    FIELD("owed", owed, FIELD_BOOL),
    FIELD("stall_s", stall_s, FIELD_REAL),
    FIELD_OF("last_seen", last_seen, FIELD_RECORD, location_record),
    FIELD("unseen_s", unseen_s, FIELD_REAL),
    FIELD("searching", searching, FIELD_BOOL),
    FIELD("safe_s", safe_s, FIELD_REAL),
    FIELD("chase_wait_s", chase_wait_s, FIELD_REAL),
    FIELD("chase_left_s", chase_left_s, FIELD_REAL),
    FIELD("roadblock_wait_s", roadblock_wait_s, FIELD_REAL),
    {0},
};
const struct record pursuit_record = {sizeof(OWNER), pursuit_fields};
#undef OWNER

#define OWNER struct track_state
static const struct field track_fields[] = {
    FIELD("name", name, FIELD_TEXT),
    FIELD_OF("pursuits", pursuits, FIELD_TABLE, pursuit_record),
    {0},
};
const struct record track_record = {sizeof(OWNER), track_fields};
#undef OWNER

#define OWNER struct notoriety_state
static const struct field state_fields[] = {
    FIELD_OF("pursuits", pursuits, FIELD_TABLE, pursuit_record),
    FIELD_OF("tracks", tracks, FIELD_TABLE, track_record),
    {0},
};
const struct record notoriety_record = {sizeof(OWNER), state_fields};
#undef OWNER
