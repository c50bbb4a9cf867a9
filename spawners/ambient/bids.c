/* The bid for an occasion: where the encounter appears, how large it is, and its first orders. */
#include "director/arbiter/set_piece.h"
#include "director/model/commands.h"
#include "director/model/situation.h"
#include "director/pacing/budget.h"
#include "director/staging/venue.h"
#include "spawners/ambient/ambient.h"

/* Even a group with no budget meets someone in a scene. */
static const double LEAST_THREAT = 0.25;

static const struct player *player_of(const struct occasion *occasion)
{
    return occasion->player ? occasion->player : group_lead(occasion->group);
}

static bool has_member_within(const struct group *group, const struct location *location,
                              double distance_m)
{
    FOR_EACH (const struct player, member, &group->members)
        if (member->life == LIFE_ALIVE && locations_within(&member->location, location, distance_m))
            return true;
    return false;
}

struct setting {
    enum run_kind kind;
    bool has_venue;
    struct venue venue;
    bool meets_players; /* it is an attack on those who are there */
};

static struct refusal find_venue(const struct spawner *spawner, const struct occasion *occasion,
                                 struct setting *setting)
{
    const struct encounter *encounter = occasion->encounter;
    const struct nav_graph *graph = &spawner->scene->graph;
    const char *region = encounter_region(encounter);
    struct venue *venue = &setting->venue;
    if (region && !venue_find(spawner->rules, graph, region, venue))
        return (struct refusal){"starved",
                                spawner_key(spawner, &encounter->target->entry, "region"),
                                "no region or area has this name"};
    setting->has_venue = true;
    if (occasion->run) {
        setting->has_venue = occasion->run->has_place;
        venue->center = occasion->run->place;
    } else if (occasion->summons && occasion->summons->has_pos) {
        venue->center =
            nav_locate_beside(graph, occasion->summons->pos, &player_of(occasion)->location);
    } else if (setting->kind == RUN_SCENE && !region) {
        return venue_ahead(spawner, player_of(occasion), encounter->delivery, &encounter->prefer,
                           &venue->center);
    } else {
        setting->has_venue = region != NULL;
    }
    return (struct refusal){0};
}

static struct refusal find_setting(const struct spawner *spawner, const struct occasion *occasion,
                                   struct setting *setting)
{
    const struct rules *rules = spawner->rules;
    *setting = (struct setting){.kind = encounter_kind(rules, occasion->encounter)};
    struct refusal refusal = find_venue(spawner, occasion, setting);
    double reach_m = setting->kind == RUN_RAID
                         ? setting->venue.radius_m + rules->pacing.join_distance_m
                         : rules->placement.despawn_distance_m;
    setting->meets_players = (setting->kind == RUN_ATTACK || setting->kind == RUN_RAID) &&
                             (!setting->has_venue ||
                              has_member_within(occasion->group, &setting->venue.center, reach_m));
    return refusal;
}

bool occasion_raids_nobody(const struct spawner *spawner, const struct occasion *occasion)
{
    struct setting setting;
    return encounter_kind(spawner->rules, occasion->encounter) == RUN_RAID &&
           !find_setting(spawner, occasion, &setting).reason && !setting.meets_players;
}

static double own_threat(const struct spawner *spawner, const struct occasion *occasion)
{
    const struct own_threat *own = occasion->encounter->threat;
    const struct player *player = player_of(occasion);
    struct situation situation =
        situation_of(spawner->actors, spawner->scene, occasion->group, player);
    double threat = own->base * consider_all(&situation, &own->times, NULL).weight;
    if (own->value) {
        double value = situation.read(&situation, INPUT_VALUE, own->value, NULL);
        threat *= own->curve.count ? curve_weight(&own->curve, value) : greater(value, 0);
    }
    return threat * budget_factor(spawner->actors, spawner->scene, occasion->group, player) *
           overrides_difficulty(spawner->actors, player, spawner->name);
}

/* Zeroes where the budget sizes it. One that is out of the arbiter's sight keeps the limits too. */
static struct span threat_of(const struct spawner *spawner, const struct occasion *occasion,
                             const struct setting *setting)
{
    const struct encounter *encounter = occasion->encounter;
    const struct group *group = occasion->group;
    if (!encounter->threat && setting->meets_players)
        return (struct span){0};
    double threat = encounter->threat ? own_threat(spawner, occasion)
                                      : greater(group->budget * encounter->share, LEAST_THREAT);
    bool scales = encounter->threat && encounter->scales.high > 0 && setting->meets_players;
    struct span span = {threat * (scales ? encounter->scales.low : 1),
                        threat * (scales ? encounter->scales.high : 1)};
    double most = spawner->rules->limits.threat_per_player * (double)group->members.count;
    most = setting->meets_players ? NO_BOUND : most;
    most = encounter->max_threat > 0 ? lesser(most, encounter->max_threat) : most;
    double sent = occasion->run && occasion->run->drawn ? occasion->run->threat : 0;
    return (struct span){greater(0, lesser(span.low, most) - sent),
                         greater(0, lesser(span.high, most) - sent)};
}

bool occasion_has_room(const struct spawner *spawner, const struct occasion *occasion)
{
    struct setting setting;
    return occasion->encounter->scales.high > 0 &&
           !find_setting(spawner, occasion, &setting).reason && setting.meets_players &&
           threat_of(spawner, occasion, &setting).high >= 1;
}

/* All of a cast appears, so it scales by its strength. */
static double strength_of(const struct spawner *spawner, const struct occasion *occasion)
{
    const struct encounter *encounter = occasion->encounter;
    if (occasion->run)
        return occasion->run->strength;
    if (encounter->scales.high == 0 || encounter->threat || !encounter->cast.count)
        return 0;
    struct list members = {0};
    FOR_EACH (const struct config_value, member, &encounter->cast) {
        struct head_count *heads = arena_take(&spawner->tick->scratch, sizeof *heads);
        *heads = (struct head_count){member->entry.name, member->integer};
        list_push_in(&spawner->tick->scratch, &members, heads);
    }
    struct set_piece piece = {encounter->scales, &members, occasion->player, .by_strength = true};
    return set_piece_factor(spawner->actors, spawner->scene, occasion->group, &piece);
}

static struct order first_order(const struct occasion *occasion, const struct setting *setting)
{
    const char *style = occasion->encounter->order_style;
    struct vec pos = setting->venue.center.pos;
    if (setting->kind == RUN_ESCORT)
        return order_on(ORDER_FOLLOW, player_of(occasion), style);
    if (setting->kind == RUN_RAID)
        return order_at(ORDER_ENGAGE, pos, style);
    if (setting->kind == RUN_ATTACK && !setting->meets_players)
        return order_at(ORDER_HOLD, pos, style);
    if (setting->kind == RUN_SCENE && style && !occasion->encounter->sides.count)
        return order_at(ORDER_USE, pos, style);
    struct order order = {0};
    TEXT_SET(order.style, style);
    return order;
}

static void set_stage(const struct spawner *spawner, const struct occasion *occasion,
                      const struct setting *setting, struct bid *bid)
{
    const struct encounter *encounter = occasion->encounter;
    if (setting->has_venue)
        bid->zone = setting->kind == RUN_RAID ? zone_outside(spawner->rules, &setting->venue)
                                              : zone_at(&setting->venue.center);
    bid->delivery = encounter->delivery;
    bid->prefer = &encounter->prefer;
    bid->order = first_order(occasion, setting);
    bid->unattended = setting->has_venue && setting->kind != RUN_ESCORT;
    bid->in_rests = encounter->in_rests;
    bid->stays = bid->forced || bid->in_rests ||
                 (bid->threat.high > 0 && bid->threat.low == bid->threat.high);
}

struct bid *occasion_bid(const struct spawner *spawner, const struct occasion *occasion,
                         struct billing *billing)
{
    const struct encounter *encounter = occasion->encounter;
    const struct run *run = occasion->run;
    struct list cast =
        run ? run_vacancies(spawner->actors, run) : encounter_cast(spawner, encounter);
    bool refills = run && cast.count && run->drawn;
    struct setting *setting = arena_take(&spawner->tick->scratch, sizeof *setting);
    struct refusal refusal = find_setting(spawner, occasion, setting);
    struct span threat = threat_of(spawner, occasion, setting);
    bool draws = encounter->roster && !refills && (!encounter->threat || threat.high > 0);
    if (!refusal.reason && !draws && !cast.count)
        refusal = (struct refusal){"full", spawner_key(spawner, &encounter->entry, "threat"),
                                   "its own size leaves room for nobody"};
    if (refusal.reason) {
        spawner_abstain(spawner, occasion->group, encounter->entry.name, refusal);
        return NULL;
    }

    struct bid *bid =
        spawner_bid(spawner, setting->meets_players ? BID_ATTACK : BID_ERRAND, occasion->group,
                    ROLE_ENCOUNTER, encounter->entry.name, encounter->entry.path);
    TEXT_SET(bid->claim.encounter, run ? run->claim.encounter : NULL);
    bid->label = encounter->entry.name;
    bid->player = occasion->player;
    bid->barred = occasion->barred;
    bid->cast = cast;
    bid->refills = refills;
    bid->roster = draws ? encounter->roster : NULL;
    bid->paced = setting->meets_players;
    bid->share = encounter->share;
    bid->max_threat = encounter->max_threat;
    bid->threat = threat;
    bid->strength = setting->meets_players ? strength_of(spawner, occasion) : 0;
    bid->forced = occasion_is_forced(occasion);
    bid->owed_since_s = occasion->owed_since_s;
    bid->chosen = occasion->chosen;
    bid->factors = occasion->factors;
    set_stage(spawner, occasion, setting, bid);

    bool lies_in_wait = setting->kind == RUN_ATTACK && !setting->meets_players;
    *billing = (struct billing){.kind = lies_in_wait ? RUN_RAID : setting->kind,
                                .place = setting->has_venue ? &setting->venue.center : NULL,
                                .stay_s = encounter->stay_s};
    return bid;
}
