#include "director/arbiter/flight.h"

#include "director/model/travel.h"

static const char TAG[] = "airborne";

static bool asks_for_air(const struct rules *rules, const struct list *when)
{
    return considerations_ask_for_tag(when, &rules->considerations, TAG);
}

static bool is_for_air(const struct rules *rules, const struct option *option)
{
    FOR_EACH (const struct style, style, &rules->styles)
        if (style_weight(style, option, option->entry.name) > 1 &&
            asks_for_air(rules, &style->when))
            return true;
    return asks_for_air(rules, &option->when);
}

static bool picks_for_air(const struct rules *rules, const struct choice *choice, const char *pick)
{
    if (!choice)
        return false;
    FOR_EACH (const struct choice, option, &choice->options)
        if (picks_for_air(rules, option, pick))
            return true;
    return asks_for_air(rules, &choice->option.when) && choice_offers(choice, pick);
}

static bool has_airlift(const struct rules *rules, const struct bid *bid,
                        const struct delivery *only)
{
    const struct choice *choice = bid_deliveries(rules, bid);
    FOR_EACH (const struct delivery, delivery, &rules->deliveries) {
        const char *name = delivery->entry.name;
        if (choice && (!only || only == delivery) && choice_offers(choice, name) &&
            (is_for_air(rules, &delivery->option) || picks_for_air(rules, choice, name)))
            return true;
    }
    return false;
}

bool flight_is_meant(const struct rules *rules, const struct bid *bid,
                     const struct archetype *archetype, const struct delivery *delivery)
{
    return archetype->flies || is_for_air(rules, &archetype->option) ||
           picks_for_air(rules, bid->roster, archetype->entry.name) ||
           decision_asks_for_tag(&bid->chosen, &rules->considerations, TAG) ||
           has_airlift(rules, bid, delivery);
}

struct refusal flight_check(const struct rules *rules, const struct bid *bid,
                            const struct player *player, const struct archetype *archetype,
                            const struct delivery *delivery)
{
    bool is_for_a_place = bid->zone.kind != ZONE_PLAYER && bid->kind != BID_ATTACK;
    /* What a script asks for is sent all the same, if there is ground to put it on. */
    if (!travel_is_aloft(rules, player) || is_for_a_place || bid->from_portal ||
        (bid->forced && player->has_ground) || flight_is_meant(rules, bid, archetype, delivery))
        return (struct refusal){0};
    return travel_why_aloft(rules, player);
}
