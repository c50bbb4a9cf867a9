/* From crimes to points, and from points to levels. */
#include <stdlib.h>

#include "director/model/commands.h"
#include "spawners/notoriety/notoriety.h"

enum { REPORTS_MAX = 64 };

int points_level(const struct track *settings, double points)
{
    int reached = 0;
    FOR_EACH (const struct level, level, &settings->levels)
        reached += points >= level->points;
    return reached;
}

static void end_pursuit(const struct pursuit *pursuit)
{
    struct pursuit_state *state = pursuit->state;
    pursuit_call_off(pursuit, NULL);
    struct pursuit_state fresh = {.reports = state->reports, .lawful_s = state->lawful_s};
    TEXT_SET(fresh.player, state->player);
    *state = fresh;
}

void points_set(const struct pursuit *pursuit, double points)
{
    const struct track *settings = pursuit->settings;
    const struct level *top = settings->levels.items[settings->levels.count - 1];
    points = clamp(points, 0, top->points * settings->headroom);
    int before = pursuit_level(pursuit);
    int level = pursuit->tick->begun ? points_level(settings, points) : before;
    player_set_wanted(pursuit->player, settings->entry.name, settings->faction, level, points);
    if (level == before)
        return;

    struct command *cue = pursuit_cue(pursuit, "notoriety");
    cue->has_value = true;
    cue->value = level;
    if (level == 0)
        end_pursuit(pursuit);
    else if (level > before)
        waves_provoke(pursuit, true);
}

static void earn(const struct pursuit *pursuit, double points)
{
    pursuit->state->lawful_s = 0;
    points_set(pursuit, pursuit_wanted(pursuit)->points + points);
    if (pursuit_level(pursuit) > 0)
        waves_provoke(pursuit, false);
}

void points_for_crime(const struct pursuit *pursuit, const struct news *crime)
{
    const struct track *settings = pursuit->settings;
    const struct event *event = crime->event;
    const struct config_value *tariff = entry_find(&settings->crimes, event->name);
    if (!tariff)
        return;
    double points = tariff->number * (event->unwitnessed ? settings->unwitnessed_share : 1);
    if (tariff->number == 0)
        pursuit_abstain(pursuit, "no_points", &settings->entry,
                        arena_format(&pursuit->tick->scratch, "crimes.%s", event->name),
                        "the crime earns nothing");
    else if (points == 0)
        pursuit_abstain(pursuit, "no_points", &settings->entry, "unwitnessed_share",
                        "nobody saw the crime, so it earns nothing");
    if (event->self_defense || points == 0 || pursuit->player->life == LIFE_DEAD)
        return;
    /* Once the law is after the player, it needs no witness to tell it. */
    if (settings->witness_delay_s == 0 || pursuit_level(pursuit) > 0 ||
        pursuit->state->reports.count >= REPORTS_MAX) {
        earn(pursuit, points);
        return;
    }
    struct report *report = list_add(&pursuit->state->reports, sizeof *report);
    report->points = points;
    report->wait_s = settings->witness_delay_s;
    TEXT_SET(report->witness, event->npc);
}

void points_hear_reports(const struct pursuit *pursuit)
{
    struct list *reports = &pursuit->state->reports;
    for (size_t i = reports->count; i-- > 0;) {
        struct report *report = reports->items[i];
        report->wait_s -= pursuit->tick->step_s;
        if (report->wait_s > 0)
            continue;
        double points = report->points;
        free(list_take(reports, i));
        earn(pursuit, points);
    }
}

static bool is_among(const struct index *killed, const char *id)
{
    struct lookup named = lookup_in(&killed->items, killed);
    lookup_add_name(&named, id);
    FOR_EACH_FOUND (const struct npc, npc, named)
        if (text_equal(npc->id, id))
            return true;
    return false;
}

void points_silence_witnesses(struct pursuit_state *state, const struct index *killed)
{
    for (size_t i = state->reports.count; i-- > 0;)
        if (is_among(killed, ((const struct report *)state->reports.items[i])->witness))
            free(list_take(&state->reports, i));
}
