/* The supply spawner's keys, its stored state, and its warnings. */
#include "director/lint/ignored.h"
#include "spawners/supply/supply.h"

#define DEFAULT_PREFER \
    "[{\"input\": \"offered\", \"rank\": 4, \"otherwise\": 1},\n" \
    " {\"input\": \"failures\", \"rank\": -8, \"otherwise\": 1},\n" \
    " {\"input\": \"ahead\", \"curve\": [[-1, 0.02], [0, 0.1], [1, 1]]},\n" \
    " {\"input\": \"proven\", \"weight\": 3, \"otherwise\": 1}]"

static void check_supply(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct supply *supply = section;
    if (supply->distance_m.high > supply->reach_m &&
        findings_trust(findings, &supply->entry, "reach_m"))
        findings_error(findings, &supply->entry, "distance_m",
                       "%g is above reach_m, %g, so an item would not count where it is placed",
                       supply->distance_m.high, supply->reach_m);
}

static void advise_supply(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct supply *supply = section;
    advise_prefer(&supply->prefer, rules, findings);
    if (supply->stock.high == 0)
        findings_warn(findings, &supply->entry, "stock", "is 0, so nothing is ever placed");
    if (supply->reach_m > rules->placement.despawn_distance_m)
        findings_warn(findings, &supply->entry, "reach_m",
                      "is above placement.despawn_distance_m (%g), past which items are removed",
                      rules->placement.despawn_distance_m);
}

#define OWNER struct supply
static const struct key supply_keys[] = {
    CHOICE("roster", roster, "items",
           "The items to place. Each one's weight is multiplied by how well it fits the lack.",
           .required = true),
    SPAN("stock", stock, 0, 1, "[0.35, 0.95]",
         "Players are stocked for the next fight, but to no less and no more than these shares of "
         "their maxima."),
    NUMBER("dire", dire, 0, 1, 0.5,
           "A player who has less than this share of what they need is supplied even in a fight."),
    NUMBER("min_use", min_use, 0, 1, 0.7,
           "An item is placed only if the player has room for this share of it, or falls well "
           "short of the next fight without it."),
    NUMBER("regeneration_s", regeneration_s, 0, DAY_S, 60,
           "What the game is seen to give back within this time is not supplied."),
    SPAN("distance_m", distance_m, 0, FAR_M, "[6, 20]",
         "How far ahead an item goes: nearer for a player who misses items, and further than this "
         "for a fast one."),
    NUMBER("reach_m", reach_m, 1, FAR_M, 35,
           "An item counts as the players' while it lies within this distance of their way."),
    NUMBER("radius_m", radius_m, 0, 1000, 1.5,
           "How far the game may move an item. After a failure, placement.radius_m applies."),
    NUMBER("patience_s", patience_s, 0, DAY_S, 4,
           "How long an item waits for a player who stands or turns to hold a course."),
    INTEGER("max_lying", max_lying, 1, 64, 8,
            "The most of the director's items that lie in the world for one player."),
    KEY("prefer", prefer, KEY_SECTION,
        "Considerations that weigh the places for an item, instead of placement.prefer.",
        .shape = SHAPE_LIST, .schema = &consideration_schema, .fallback = DEFAULT_PREFER),
    {0},
};
const struct schema supply_schema = {
    .size = sizeof(OWNER), .keys = supply_keys, .check = check_supply, .advise = advise_supply};
#undef OWNER

#define OWNER struct trend
static const struct field trend_fields[] = {
    FIELD("resource", resource, FIELD_TEXT),
    FIELD("level", level, FIELD_REAL),
    FIELD("watched_s", watched_s, FIELD_REAL),
    FIELD("owed", owed, FIELD_REAL),
    FIELD("owed_s", owed_s, FIELD_REAL),
    FIELD("rises", rises, FIELD_INT),
    FIELD("first_rise_s", first_rise_s, FIELD_REAL),
    FIELD("last_rise_s", last_rise_s, FIELD_REAL),
    FIELD("risen", risen, FIELD_REAL),
    FIELD("stalled_s", stalled_s, FIELD_REAL),
    FIELD("known", known, FIELD_BOOL),
    FIELD("per_s", per_s, FIELD_REAL),
    FIELD("ceiling", ceiling, FIELD_REAL),
    FIELD("unserved_m", unserved_m, FIELD_REAL),
    FIELD("doubted_s", doubted_s, FIELD_REAL),
    {0},
};
static const struct record trend_record = {sizeof(OWNER), trend_fields};
#undef OWNER

#define OWNER struct gift
static const struct field gift_fields[] = {
    FIELD("item", item, FIELD_TEXT),         FIELD("name", name, FIELD_TEXT),
    FIELD("placed_s", placed_s, FIELD_REAL), FIELD("at_speed", at_speed, FIELD_BOOL),
    FIELD("settled", settled, FIELD_BOOL),   {0},
};
static const struct record gift_record = {sizeof(OWNER), gift_fields};
#undef OWNER

#define OWNER struct habit
static const struct field habit_fields[] = {
    FIELD("keenness", keenness, FIELD_REAL),
    FIELD("misses", misses, FIELD_INT),
    FIELD("ready_s", ready_s, FIELD_REAL),
    {0},
};
static const struct record habit_record = {sizeof(OWNER), habit_fields};
#undef OWNER

#define OWNER struct recipient
static const struct field recipient_fields[] = {
    FIELD("player", player, FIELD_TEXT),
    FIELD_OF("trends", trends, FIELD_TABLE, trend_record),
    FIELD_OF("gifts", gifts, FIELD_LIST, gift_record),
    FIELD("course", course, FIELD_VEC),
    FIELD_OF("on_foot", on_foot, FIELD_RECORD, habit_record),
    FIELD_OF("at_speed", at_speed, FIELD_RECORD, habit_record),
    FIELD("wanting_s", wanting_s, FIELD_REAL),
    FIELD("wanted_s", wanted_s, FIELD_REAL),
    FIELD("turn_s", turn_s, FIELD_REAL),
    {0},
};
const struct record recipient_record = {sizeof(OWNER), recipient_fields};
#undef OWNER

#define OWNER struct supply_state
static const struct field supply_fields[] = {
    FIELD_OF("recipients", recipients, FIELD_TABLE, recipient_record), {0}};
const struct record supply_record = {sizeof(OWNER), supply_fields};
#undef OWNER

struct recipient *supply_recipient(const struct spawner *spawner, const struct player *player)
{
    struct supply_state *state = spawner->state;
    return TABLE_ENSURE(&state->recipients, struct recipient, player, player->id);
}

struct refusal supply_refusal(const struct spawner *spawner, const char *reason, const char *key,
                              const char *message)
{
    const struct supply *supply = spawner->settings;
    return (struct refusal){reason, spawner_key(spawner, &supply->entry, key), message};
}
