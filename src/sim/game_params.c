#include "sim/game_params.h"

#include <stdlib.h>

#define OWNER struct player_params
static const struct key player_keys[] = {
    NUMBER("walk_mps", walk_mps, 0.1, 1000, 4.5, "The speed while roaming."),
    NUMBER("run_mps", run_mps, 0.1, 1000, 6.5, "The speed while charging or retreating."),
    NUMBER("vehicle_mps", vehicle_mps, 0.1, 1000, 25,
           "The speed while driving, and half that of flying."),
    NUMBER("range_m", range_m, 0.5, 1000, 30, "The reach of the player's weapon."),
    NUMBER("regen_delay_s", regen_delay_s, 0, DAY_S, 6,
           "The time without a hit before defences come back."),
    NUMBER("regen_share_per_s", regen_share_per_s, 0, 10, 0.06,
           "How fast they do, as a share of their maxima."),
    NUMBER("ammo_share_per_s", ammo_share_per_s, 0, 10, 0.01,
           "What firing costs of each offensive resource."),
    NUMBER("respawn_s", respawn_s, 0, DAY_S, 5, "The time from a death to the respawn."),
    NUMBER("ammo_drop_share", ammo_drop_share, 0, 1, 0.08,
           "What a kill gives back of each offensive resource."),
    NUMBER("unarmed_damage_share", unarmed_damage_share, 0, 1, 1,
           "Multiplies the damage of a player who has no offensive resource left."),
    NUMBER("unarmed_range_m", unarmed_range_m, 0, 1000, 0,
           "The reach of such a player; 0 for that of the weapon."),
    NUMBER("item_notice_m", item_notice_m, 0, 1000, 30,
           "The distance at which a player notices an item."),
    NUMBER(
        "needs_item_below", needs_item_below, 0, 1, 0.8,
        "A player fetches an item that restores a resource of which less than this share is left."),
    {0},
};
static const struct schema player_schema = {.size = sizeof(OWNER), .keys = player_keys};
#undef OWNER

#define OWNER struct body
static const struct key body_keys[] = {
    NUMBER("health", health, 0, 1e9, 0, "The damage that it takes to kill."),
    NUMBER("damage_per_s", damage_per_s, 0, 1e9, 0,
           "The mean damage that it does, in points of resources."),
    NUMBER("speed_mps", speed_mps, 0, 1000, 0, "Its speed."),
    NUMBER("range_m", range_m, 0, 1000, 0, "The reach of its weapon."),
    FLAG("flies", flies, false, "Whether it can follow a player into the air."),
    {0},
};
static const struct schema body_schema = {.size = sizeof(OWNER), .keys = body_keys};
#undef OWNER

#define OWNER struct skill
static const struct key skill_keys[] = {
    NUMBER("damage_per_s", damage_per_s, 0.01, 1e9, 50,
           "The player's mean damage, and so the speed of killing."),
    NUMBER("hit_share", hit_share, 0, 2, 1, "Multiplies the chance of being hit."),
    {0},
};
static const struct schema skill_schema = {.size = sizeof(OWNER), .keys = skill_keys};
#undef OWNER

#define OWNER struct play_style
static const struct key style_keys[] = {
    NUMBER("crime_every_s", crime_every_s, 0, DAY_S, 0,
           "The mean time at peace between crimes; 0 for none."),
    FLAG("ruthless", ruthless, false, "Whether killing the law counts as a further crime."),
    NUMBER("raid_share", raid_share, 0, 1, 0,
           "The share of trips that go to a site that is not cleared."),
    NUMBER("visit_share", visit_share, 0, 1, 0.7,
           "The share of nearby scenes that a player on foot turns aside for."),
    NUMBER("defend_share", defend_share, 0, 1, 0.7,
           "The share of warnings of an attack on a place that the player hurries back for."),
    NUMBER("drive_share", drive_share, 0, 1, 0, "The share of trips by vehicle."),
    NUMBER("fly_share", fly_share, 0, 1, 0, "The share of trips by air."),
    NUMBER("noticed_share", noticed_share, 0, 10, 1,
           "Multiplies the distance at which enemies notice the player."),
    NUMBER("lurk_s", lurk_s, 0, DAY_S, 0,
           "How long the player watches unaware enemies before attacking."),
    NUMBER("retreat_below", retreat_below, 0, 1, 0.25,
           "The player runs with less than this share of defences."),
    {0},
};
static const struct schema play_style_schema = {.size = sizeof(OWNER), .keys = style_keys};
#undef OWNER

static void check_curve(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct value_curve *curve = section;
    double last_s = -NO_BOUND;
    FOR_EACH (const struct config_value, point, &curve->points) {
        if (point->span.low < last_s)
            findings_error(findings, &point->entry, NULL, "is earlier than the point before it");
        last_s = point->span.low;
    }
}

#define OWNER struct value_curve
static const struct key curve_keys[] = {
    KEY("points", points, KEY_PAIR,
        "Points [seconds, value], joined by lines. Past the last, the value stays level.",
        .shape = SHAPE_LIST, .min = -NO_BOUND, .max = NO_BOUND, .required = true),
    {0},
};
static const struct schema curve_schema = {
    .size = sizeof(OWNER), .keys = curve_keys, .list_means = "points", .check = check_curve};
#undef OWNER

#define OWNER struct game_params
static const struct key game_params_keys[] = {
    SECTION("player", player, player_schema, "What all players share."),
    SECTION("enemy", enemy, body_schema, "An enemy of threat 1."),
    MAP_OF("archetypes", archetypes, body_schema,
           "Archetypes' own figures. What is left out is scaled from enemy."),
    NUMBER("health_power", health_power, 0, 3, 0.9, "Scaled health grows as threat to this power."),
    NUMBER("damage_power", damage_power, 0, 3, 0.6, "Scaled damage grows as threat to this power."),
    NUMBER("shots_per_s", shots_per_s, 0.01, 100, 1.5, "How often an enemy fires."),
    NUMBER("hit_chance", hit_chance, 0.01, 1, 0.5, "How often a shot hits."),
    NUMBER("notice_m", notice_m, 0, 1000, 30, "The distance at which an enemy notices a player."),
    NUMBER("lose_m", lose_m, 1, 10000, 100, "The distance at which it gives up."),
    NUMBER("feud_damage_factor", feud_damage_factor, 0, 1000, 3,
           "Multiplies the damage that NPCs do to each other."),
    MAP_OF("skills", skills, skill_schema, "How well players fight."),
    MAP_OF("styles", styles, play_style_schema, "What they do with their time."),
    NUMBER("incident_every_s", incident_every_s, 0, DAY_S, 180,
           "The mean time between fires, signals and doors moving."),
    NAMES("signals", signals, "Signal events to send at such times."),
    MAP_OF("values", values, curve_schema, "Values to send in the frames, such as progress."),
    NUMBER("day_s", day_s, 1, 1e9, 1440,
           "The length of a day, whose hour is in the value \"hour\". A config that lists "
           "\"day\" in its values is also sent the days that have passed."),
    NUMBER("wealth_per_day", wealth_per_day, 0, 1e9, 6000,
           "How fast the value \"wealth\" grows, for a config that lists it in its values."),
    {0},
};
const struct schema game_params_schema = {.size = sizeof(OWNER), .keys = game_params_keys};
#undef OWNER

void game_params_free(struct game_params *params)
{
    if (params)
        arena_free(&params->arena);
    free(params);
}

static double given_or(double given, double otherwise)
{
    return given > 0 ? given : otherwise;
}

struct body game_params_body(const struct game_params *params, const struct archetype *archetype)
{
    const struct body *listed = entry_find(&params->archetypes, archetype->entry.name);
    const struct body *common = &params->enemy;
    struct body body = listed ? *listed : (struct body){0};
    double bulk = given_or(archetype->threat, 0.5);
    body.health =
        given_or(body.health, given_or(common->health, 1) * pow(bulk, params->health_power));
    if (body.damage_per_s == 0 && archetype->threat > 0)
        body.damage_per_s = common->damage_per_s * pow(archetype->threat, params->damage_power);
    body.speed_mps = given_or(body.speed_mps, common->speed_mps);
    body.range_m = given_or(body.range_m, common->range_m);
    return body;
}
