#include "director/rules/delivery.h"

#include "director/rules/rules.h"

const char *const delivery_kind_words[] = {"offscreen", "in_place",  "drive_in", "drop",
                                           "portal",    "transform", NULL};

static const char *const view_words[] = {"hidden", "any", "seen", NULL};

static void check_delivery(const void *section, const struct rules *rules,
                           struct findings *findings)
{
    const struct delivery *delivery = section;
    if (delivery->kind == DELIVERY_PORTAL && !delivery->portal)
        findings_error(findings, &delivery->entry, NULL, "needs portal, the archetype that emits");
    if (delivery->kind == DELIVERY_TRANSFORM && !delivery->from.count)
        findings_error(findings, &delivery->entry, NULL,
                       "needs from, the archetypes that can turn");
    if (delivery->distance_m.high > rules->placement.despawn_distance_m &&
        findings_trust(findings, &rules->placement.entry, "despawn_distance_m"))
        findings_warn(findings, &delivery->entry, "distance_m",
                      "reaches past placement.despawn_distance_m, where NPCs are removed");
}

#define OWNER struct delivery
static const struct key delivery_keys[] = {
    WORD("kind", kind, delivery_kind_words, "in_place",
         "What the game acts out. A drive_in keeps to the map's roads."),
    WORD("view", view, view_words, "any", "Whether the place must be out of view, or in it."),
    SPAN("distance_m", distance_m, 0, FAR_M, "0",
         "How far from the player; 0 for the distances in placement."),
    NUMBER("lead_s", lead_s, 0, 60, 0, "Aims at where the player will be after this time."),
    LIST_OF("prefer", prefer, consideration_schema,
            "Considerations that weigh its spawn places, in addition to placement.prefer."),
    KEY("portal", portal, KEY_NAME, "For a portal: its own archetype. It emits until it is killed.",
        .refers = "archetypes"),
    SPAN("emit_every_s", emit_every_s, 0.1, DAY_S, "[3, 5]",
         "For a portal: the time between NPCs."),
    NUMBER("emit_radius_m", emit_radius_m, 0.5, 1000, 4,
           "For a portal: how far from it they appear."),
    KEY("from", from, KEY_NAME, "For a transform: the archetypes that may be turned.",
        .shape = SHAPE_LIST, .refers = "archetypes"),
    MIXIN(option, option_schema),
    {0},
};
const struct schema delivery_schema = {
    .size = sizeof(OWNER), .keys = delivery_keys, .extendable = true, .check = check_delivery};
#undef OWNER

bool delivery_suits(const struct delivery *delivery, bool leads_paced_bid, bool attacks)
{
    return (delivery->kind != DELIVERY_PORTAL || leads_paced_bid) &&
           (delivery->kind != DELIVERY_TRANSFORM || attacks);
}
