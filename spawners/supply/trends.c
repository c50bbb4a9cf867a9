/* Telling regeneration from pickups: it is a run of rises that no item explains. */
#include "director/model/finder.h"
#include "spawners/supply/supply.h"

enum { RUN_RISES = 3 };

/* A run lasts at least this long, and ends when the next rise takes longer than the gap. */
static const double RUN_S = 1.5, RUN_GAP_S = 6;
/* Games hold regeneration back for a while after a fight, but seldom for this long. */
static const double STALL_S = 12;
/* A player in dire need is watched for only this long before the first item. */
static const double GLANCE_S = 3;
/* A pickup may heal slowly, but it has given all that it will once the level rests this long. */
static const double OWED_S = 3;
static const double AFTER_FIGHT_S = 1;

static const struct resource_level *level_of(const struct player *player, const char *resource)
{
    const struct resource_level *level = table_find(&player->resources, resource);
    return level && level->has_level && level->max > 0 ? level : NULL;
}

static void hear_of_pickup(const struct spawner *spawner, const struct player *player,
                           const struct item_kind *kind)
{
    FOR_EACH (struct trend, trend, &supply_recipient(spawner, player)->trends) {
        const struct resource_level *level = level_of(player, trend->resource);
        double points = item_kind_restores(kind, trend->resource);
        if (!level || points == 0)
            continue;
        trend->owed = clamp(level->max - trend->level, 0, trend->owed + points);
        trend->owed_s = spawner->tick->clock_s;
        trend->unserved_m = trend->doubted_s = 0;
    }
}

static bool has_gained_from(const struct spawner *spawner, const struct player *player,
                            const struct item *item)
{
    const struct supply *supply = spawner->settings;
    if (!locations_within(&player->location, &item->location, supply->reach_m))
        return false;
    FOR_EACH (const struct trend, trend, &supply_recipient(spawner, player)->trends) {
        const struct resource_level *level = level_of(player, trend->resource);
        if (level && level->level > trend->level &&
            item_kind_restores(item->kind, trend->resource) > 0)
            return true;
    }
    return false;
}

void trends_hear_of_pickups(const struct spawner *spawner)
{
    const struct supply *supply = spawner->settings;
    FOR_EACH (const struct news, news, &spawner->actors->news)
        if (news->kind == NEWS_PICKUP && news->player && news->item->kind)
            hear_of_pickup(spawner, news->player, news->item->kind);

    /* In some games items fly to the player, and so go missing at a distance. */
    FOR_EACH (const struct item, item, &spawner->actors->items) {
        if (item->presence != ITEM_GONE || item->taken || !item->kind ||
            item->changed_s < spawner->tick->clock_s)
            continue;
        FOR_EACH_FOUND (const struct player, player,
                        find_players_near(spawner->actors, item->location.pos, supply->reach_m))
            if (has_gained_from(spawner, player, item))
                hear_of_pickup(spawner, player, item->kind);
    }
}

static void note_rise(struct trend *trend, double points, double max, double now_s)
{
    if (now_s - trend->last_rise_s > RUN_GAP_S) {
        trend->first_rise_s = now_s;
        trend->rises = 0;
        trend->risen = 0;
    } else {
        trend->risen += points;
    }
    trend->last_rise_s = now_s;
    trend->rises += trend->rises < RUN_RISES;
    double run_s = now_s - trend->first_rise_s;
    if (trend->rises < RUN_RISES || run_s < RUN_S)
        return;
    trend->known = true;
    trend->stalled_s = 0;
    trend->per_s = trend->risen / run_s;
    if (trend->level > trend->ceiling * max)
        trend->ceiling = 1;
}

static void note_stall(struct trend *trend, double max, double step_s)
{
    trend->stalled_s += step_s;
    if (trend->stalled_s < STALL_S)
        return;
    trend->known = true;
    trend->stalled_s = 0;
    trend->ceiling = lesser(trend->ceiling, trend->level / max);
}

static void follow(const struct tick *tick, struct trend *trend, const struct resource_level *level,
                   bool could_rise)
{
    double rise = greater(0, level->level - trend->level);
    double explained = lesser(rise, trend->owed);
    trend->level = level->level;
    trend->owed -= explained;
    if (explained > 0)
        trend->owed_s = tick->clock_s;
    if (tick->clock_s - trend->owed_s > OWED_S)
        trend->owed = 0;

    /* Levels reach the director rounded, so a pickup may seem to give a little more than it has. */
    if (rise - explained > 0.01 * explained)
        note_rise(trend, rise - explained, level->max, tick->clock_s);
    else if (could_rise && level->level < level->max)
        note_stall(trend, level->max, tick->step_s);
    else
        trend->stalled_s = 0;
}

void trends_observe(const struct spawner *spawner, const struct player *player)
{
    const struct tick *tick = spawner->tick;
    struct recipient *recipient = supply_recipient(spawner, player);
    bool is_fighting = tick->clock_s - player->group->arc.fought_s < AFTER_FIGHT_S;
    FOR_EACH (const struct resource, resource, &spawner->rules->resources) {
        const struct resource_level *level = level_of(player, resource->entry.name);
        if (!level)
            continue;
        struct trend *trend = TABLE_ENSURE(&recipient->trends, struct trend, resource, level->name);
        if (trend->watched_s == 0) {
            trend->watched_s = tick->clock_s;
            trend->level = level->level;
        }
        /* Many games heal only out of combat, but what is spent on attack is of no use then. */
        bool could_rise =
            player->life == LIFE_ALIVE && (!is_fighting || resource->kind == RESOURCE_OFFENSIVE);
        follow(tick, trend, level, could_rise);
    }
}

double trend_returning(const struct spawner *spawner, const struct trend *trend, double max)
{
    const struct supply *supply = spawner->settings;
    return trend->owed +
           clamp(trend->ceiling * max - trend->level, 0, trend->per_s * supply->regeneration_s);
}

bool trend_is_unclear(const struct tick *tick, const struct trend *trend, bool is_dire)
{
    if (trend->known)
        return false;
    bool may_be_a_run = tick->clock_s - trend->last_rise_s < GLANCE_S;
    return !is_dire || may_be_a_run || tick->clock_s - trend->watched_s < GLANCE_S;
}
