/* The flashpoint spawner's config keys and saved state. */
#include "director/arbiter/set_piece.h"
#include "director/lint/ground.h"
#include "director/lint/ignored.h"
#include "director/lint/rosters.h"
#include "director/space/region.h"
#include "spawners/flashpoint/flashpoint.h"

#define DELIVERY \
    KEY("delivery", delivery, KEY_NAME, "How they arrive, if not offscreen.", \
        .refers = "deliveries")

#define OWNER struct alarm
static const struct key alarm_keys[] = {
    ROSTER("The archetypes that those who come are drawn from."),
    INTEGER("count", count, 1, 100000, 4, "How many there are in all, until the site is retaken."),
    NUMBER("share", share, 0.01, 100, 1,
           "Reinforcements fill the fight up to this share of the budget."),
    NUMBER("delay_s", delay_s, 0, DAY_S, 5, "The time from the first shot to the first call."),
    NUMBER("every_s", every_s, 0, DAY_S, 15, "The time between calls."),
    DELIVERY,
    {0},
};
static const struct schema alarm_schema = {.size = sizeof(OWNER), .keys = alarm_keys};
#undef OWNER

static void advise_counterattack(const void *section, const struct rules *rules,
                                 struct findings *findings)
{
    const struct counterattack *counterattack = section;
    advise_fixed_delivery(&counterattack->entry, counterattack->delivery, rules, findings);
    if (!counterattack->retakes)
        findings_ignored(findings, &counterattack->entry, KEYS("hold_s"), "retakes is false");
}

#define OWNER struct counterattack
static const struct key counterattack_keys[] = {
    ROSTER("The archetypes that those who come are drawn from."),
    INTEGER("count", count, 1, 100000, 4, "How many come."),
    SCALES("The bounds of a factor on count, which fits it to the players and the story. Without "
           "this it is as authored."),
    NUMBER("after_s", after_s, 0, DAY_S, 30,
           "The least time after the clearing. It also waits out a rest."),
    FLAG("retakes", retakes, false,
         "Whether it wins the site back, if no player stays to defend it."),
    NUMBER("hold_s", hold_s, 0, DAY_S, 15,
           "How long it must hold the undefended site to win it back."),
    DELIVERY,
    {0},
};
static const struct schema counterattack_schema = {
    .size = sizeof(OWNER), .keys = counterattack_keys, .advise = advise_counterattack};
#undef OWNER

#define OWNER struct handover
static const struct key handover_keys[] = {
    KEY("region", region, KEY_NAME, "The region that changes hands.", .refers = "regions",
        .required = true),
    KEY("to", to, KEY_NAME, "The faction that gets it.", .refers = "factions", .required = true),
    {0},
};
static const struct schema handover_schema = {.size = sizeof(OWNER), .keys = handover_keys};
#undef OWNER

#define OWNER struct station
static const struct key station_keys[] = {
    POSITION("pos", pos, "Where to hold."),
    NUMBER("when_lost", when_lost, 0, 1, 0, "The share of the garrison that must have fallen."),
    KEY("squad", squad, KEY_NAME, "The archetypes that it is for, if not all.", .shape = SHAPE_LIST,
        .refers = "archetypes"),
    NAME("order_style", order_style, "The style of the order."),
    {0},
};
static const struct schema station_schema = {.size = sizeof(OWNER), .keys = station_keys};
#undef OWNER

static int heads_of(const struct site_config *site)
{
    int heads = 0;
    FOR_EACH (const struct config_value, member, &site->garrison)
        heads += member->integer;
    return heads;
}

static void check_site(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct site_config *site = section;
    if (heads_of(site) == 0)
        findings_error(findings, &site->entry, "garrison", "has nobody in it");
}

static void advise_garrison(const struct site_config *site, const struct rules *rules,
                            struct findings *findings)
{
    double threat = 0;
    FOR_EACH (const struct config_value, member, &site->garrison) {
        const struct archetype *archetype = entry_find(&rules->archetypes, member->entry.name);
        threat += member->integer * archetype->threat;
        if (member->integer > 0)
            advise_member(&member->entry, NULL, member->entry.name, (struct sending){0}, rules,
                          findings);
    }
    if (heads_of(site) > rules->limits.npcs || threat > rules->limits.threat_per_player)
        findings_warn(findings, &site->entry, "garrison",
                      "%d NPCs of threat %g pass the limits, so a lone player meets them by parts",
                      heads_of(site), threat);
    double reach_m = site->radius_m + rules->placement.max_distance_m;
    if (regions_distance_m(&rules->regions, "no_spawn", site->pos, site->area ? site->area : "") <=
        -reach_m)
        findings_warn(findings, &site->entry, "pos",
                      "lies deep in a no_spawn region, so the garrison never appears");
}

static bool is_for(const struct station *zone, const struct config_value *member)
{
    return member->integer > 0 &&
           (!zone->squad.count || names_have(&zone->squad, member->entry.name));
}

static bool is_taken_by(const struct site_config *site, size_t index,
                        const struct config_value *member)
{
    const struct station *zone = site->zones.items[index];
    for (size_t i = index + 1; i < site->zones.count; i++) {
        const struct station *later = site->zones.items[i];
        if (later->when_lost <= zone->when_lost && is_for(later, member))
            return false;
    }
    return is_for(zone, member);
}

static void advise_zone(const struct site_config *site, size_t index, struct findings *findings)
{
    const struct station *zone = site->zones.items[index];
    bool meant = false;
    bool taken = false;
    FOR_EACH (const struct config_value, member, &site->garrison) {
        meant = meant || is_for(zone, member);
        taken = taken || is_taken_by(site, index, member);
    }
    if (!meant)
        findings_warn(findings, &zone->entry, "squad",
                      "has nobody of the garrison, so the zone is never held");
    else if (!taken)
        findings_warn(findings, &zone->entry, NULL,
                      "is shadowed by a later zone, so it is never held");
    else if (zone->when_lost > 1 - 1.0 / heads_of(site))
        findings_warn(findings, &zone->entry, "when_lost",
                      "is never reached while any of the %d is left", heads_of(site));
}

static void advise_site(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct site_config *site = section;
    advise_garrison(site, rules, findings);
    advise_gate(&site->option, rules, findings);
    advise_ground(&rules->map, &site->entry, site->pos, site->area, findings);
    FOR_EACH (const struct station, zone, &site->zones) {
        advise_zone(site, zone_index, findings);
        advise_ground(&rules->map, &zone->entry, zone->pos, site->area, findings);
    }
    if (site->alarm) {
        advise_fixed_delivery(&site->alarm->entry, site->alarm->delivery, rules, findings);
        advise_attacks(&site->alarm->entry, NULL, "flashpoint", false, rules, findings);
        advise_roster(site->alarm->roster,
                      (struct sending){"flashpoint", true, site->alarm->share, 0, NULL}, rules,
                      findings);
    }
    if (site->counterattack)
        advise_roster(site->counterattack->roster, (struct sending){.attacks = true}, rules,
                      findings);
}

#define OWNER struct site_config
static const struct key site_keys[] = {
    POSITION("pos", pos, "The middle of the site."),
    NAME("area", area, "Its area, which is needed if players there report one."),
    NUMBER("radius_m", radius_m, 0.1, FAR_M, 20, "The garrison appears within this."),
    NUMBER("activate_m", activate_m, 0.1, FAR_M, 100,
           "The garrison appears when a player comes this near."),
    KEY("garrison", garrison, KEY_INTEGER, "How many there are of each archetype.",
        .shape = SHAPE_MAP, .max = 10000, .refers = "archetypes", .required = true),
    SCALES("The bounds of a factor on the garrison's head count, which fits it to the players and "
           "the story when the site first wakes. Without this it is as authored."),
    FLAG("paced", paced, true,
         "Whether guards beyond the budget hold their posts until there is room in the fight."),
    LIST_OF("zones", zones, station_schema,
            "Where the garrison holds as the fight goes. Each NPC takes the last that applies."),
    OPTIONAL("alarm", alarm, alarm_schema, "Reinforcements, called once the garrison fights."),
    OPTIONAL("counterattack", counterattack, counterattack_schema,
             "An attack on the site after it is cleared."),
    OPTIONAL(
        "hands_over", hands_over, handover_schema,
        "A region that goes to another faction when the site is cleared, until it is retaken."),
    NUMBER("retake_after_s", retake_after_s, 0, 1e9, 0,
           "The garrison is back this long after the clearing, once nobody is near; 0 for never."),
    MIXIN(option, option_schema),
    {0},
};
static const struct schema site_schema = {.size = sizeof(OWNER),
                                          .keys = site_keys,
                                          .extendable = true,
                                          .check = check_site,
                                          .advise = advise_site};
#undef OWNER

static void advise_flashpoint(const void *section, const struct rules *rules,
                              struct findings *findings)
{
    (void)rules;
    const struct flashpoint *flashpoint = section;
    if (flashpoint->stragglers == 0)
        findings_ignored(findings, &flashpoint->entry, KEYS("straggler_s"), "stragglers is 0");
}

#define OWNER struct flashpoint
static const struct key flashpoint_keys[] = {
    MAP_OF("sites", sites, site_schema, "The sites."),
    NUMBER("release_share", release_share, 1, 100, 1.3,
           "Players count as having left a site at this many times activate_m."),
    NUMBER("linger_s", linger_s, 0, DAY_S, 5,
           "The garrison goes when they have been gone this long."),
    NUMBER("dwell_s", dwell_s, 0, DAY_S, 1, "How long a player must be near before a site wakes."),
    NUMBER("max_speed_mps", max_speed_mps, 0, 10000, 40, "A faster player is only passing by."),
    NUMBER("fast_dwell_s", fast_dwell_s, 0, DAY_S, 6,
           "How long a player faster than max_speed_mps must be near before a site wakes."),
    NUMBER("refill_s", refill_s, 0, DAY_S, 3,
           "The least time between two spawnings of one garrison."),
    NUMBER("promise_s", promise_s, 0, DAY_S, 30,
           "For this long a site that wakes counts as the next fight."),
    INTEGER("stragglers", stragglers, 0, 1000, 1,
            "When no more than this many guards are left, they give up after straggler_s."),
    NUMBER("straggler_s", straggler_s, 1, DAY_S, 90,
           "The last guards flee after this long with a player near and no harm done to them, "
           "unless they are winning."),
    {0},
};
const struct schema flashpoint_schema = {
    .size = sizeof(OWNER), .keys = flashpoint_keys, .advise = advise_flashpoint};
#undef OWNER

#define OWNER struct losses
static const struct field losses_fields[] = {
    FIELD("archetype", archetype, FIELD_TEXT),
    FIELD("count", count, FIELD_INT),
    {0},
};
static const struct record losses_record = {sizeof(OWNER), losses_fields};
#undef OWNER

static const char *const aftermath_words[] = {"due", "fighting", "over", NULL};

#define OWNER struct site_state
static const struct field site_fields[] = {
    FIELD("name", name, FIELD_TEXT),
    FIELD("active", active, FIELD_BOOL),
    FIELD("cleared", cleared, FIELD_BOOL),
    FIELD("near_s", near_s, FIELD_REAL),
    FIELD("away_s", away_s, FIELD_REAL),
    FIELD("activated_s", activated_s, FIELD_REAL),
    FIELD("refill_s", refill_s, FIELD_REAL),
    FIELD("lost_s", lost_s, FIELD_REAL),
    FIELD("cleared_s", cleared_s, FIELD_REAL),
    FIELD("scale", scale, FIELD_REAL),
    FIELD("health", health, FIELD_REAL),
    FIELD("encounter", encounter, FIELD_TEXT),
    FIELD_OF("losses", losses, FIELD_TABLE, losses_record),
    FIELD("reinforce_s", reinforce_s, FIELD_REAL),
    FIELD("reinforcements", reinforcements, FIELD_INT),
    FIELD_AMONG("aftermath", aftermath, aftermath_words),
    FIELD("repelled", repelled, FIELD_INT),
    FIELD("held_s", held_s, FIELD_REAL),
    {0},
};
const struct record site_record = {sizeof(OWNER), site_fields};
#undef OWNER

#define OWNER struct flashpoint_state
static const struct field state_fields[] = {FIELD_OF("sites", sites, FIELD_TABLE, site_record),
                                            {0}};
const struct record flashpoint_record = {sizeof(OWNER), state_fields};
#undef OWNER
