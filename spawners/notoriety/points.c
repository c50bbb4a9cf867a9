/* From crimes to points, and from points to levels. */
#include <stdlib.h>

#include "spawners/notoriety/notoriety.h"

enum { REPORTS_MAX = 64 };

int points_level(const struct notoriety *settings, double points)
{
    int reached = 0;
    FOR_EACH (const struct level, level, &settings->levels)
        reached += points >= level->points;
    return reached;
}

static void end_pursuit(const struct hunt *hunt)
{
    struct pursuit *pursuit = hunt->pursuit;
    hunt_call_off(hunt, NULL);
    struct pursuit fresh = {.reports = pursuit->reports, .lawful_s = pursuit->lawful_s};
    TEXT_SET(fresh.player, pursuit->player);
    *pursuit = fresh;
}

void points_set(const struct hunt *hunt, double points)
{
    const struct notoriety *settings = hunt->settings;
    const struct level *top = settings->levels.items[settings->levels.count - 1];
    struct player *player = hunt->player;
    player->notoriety_points = clamp(points, 0, top->points * settings->headroom);
    int level = points_level(settings, player->notoriety_points);
    if (level == player->notoriety || !hunt->world->begun)
        return;

    bool rose = level > player->notoriety;
    player->notoriety = level;
    struct command *cue = act_cue(hunt->world, "notoriety", player);
    cue->has_value = true;
    cue->value = level;
    if (level == 0)
        end_pursuit(hunt);
    else if (rose)
        waves_provoke(hunt, true);
}

static void earn(const struct hunt *hunt, double points)
{
    hunt->pursuit->lawful_s = 0;
    points_set(hunt, hunt->player->notoriety_points + points);
    if (hunt->player->notoriety > 0)
        waves_provoke(hunt, false);
}

void points_for_crime(const struct hunt *hunt, const struct news *crime)
{
    const struct notoriety *settings = hunt->settings;
    const struct event *event = crime->event;
    const struct item *tariff = entry_find(&settings->crimes, event->name);
    if (!tariff) {
        world_notice(hunt->world, arena_format(&hunt->world->scratch, "crime %s", event->name),
                     "unknown crime \"%s\": it earns nothing; add it to %s.crimes", event->name,
                     settings->entry.path);
        hunt_abstain(hunt, "no_points", &settings->entry, "crimes",
                     "the crime is not listed, so it earns nothing");
        return;
    }
    double points = tariff->number * (event->unwitnessed ? settings->unwitnessed_share : 1);
    if (tariff->number == 0)
        hunt_abstain(hunt, "no_points", &settings->entry,
                     arena_format(&hunt->world->scratch, "crimes.%s", event->name),
                     "the crime earns nothing");
    else if (points == 0)
        hunt_abstain(hunt, "no_points", &settings->entry, "unwitnessed_share",
                     "nobody saw the crime, so it earns nothing");
    if (event->self_defense || points == 0 || hunt->player->life == LIFE_DEAD)
        return;
    /* Once the law is after the player, it needs no witness to tell it. */
    if (settings->witness_delay_s == 0 || hunt->player->notoriety > 0 ||
        hunt->pursuit->reports.count >= REPORTS_MAX) {
        earn(hunt, points);
        return;
    }
    struct report *report = list_add(&hunt->pursuit->reports, sizeof *report);
    report->points = points;
    report->wait_s = settings->witness_delay_s;
    TEXT_SET(report->witness, event->npc);
}

void points_hear_reports(const struct hunt *hunt)
{
    struct list *reports = &hunt->pursuit->reports;
    for (size_t i = reports->count; i-- > 0;) {
        struct report *report = reports->items[i];
        report->wait_s -= hunt->world->step_s;
        if (report->wait_s > 0)
            continue;
        double points = report->points;
        free(list_take(reports, i));
        earn(hunt, points);
    }
}

void points_silence_witness(struct pursuit *pursuit, const struct npc *killed)
{
    for (size_t i = pursuit->reports.count; i-- > 0;) {
        const struct report *report = pursuit->reports.items[i];
        if (text_equal(report->witness, killed->id))
            free(list_take(&pursuit->reports, i));
    }
}
