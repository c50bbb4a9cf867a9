/* Beginning and ending a run. */
#include "director/staging/runs.h"

#include "director/model/commands.h"
#include "director/model/finder.h"

static const struct player *addressee(const struct billing *billing)
{
    if (billing->player || !billing->group || billing->kind == RUN_JOURNEY)
        return billing->player;
    return billing->group->members.count == 1 ? billing->group->members.items[0] : NULL;
}

struct command *run_cue(struct actors *actors, const char *name, const struct billing *billing)
{
    struct command *cue = command_cue(actors, name, addressee(billing));
    TEXT_SET(cue->label, billing->label);
    const struct player *near =
        billing->player || !billing->group ? billing->player : group_lead(billing->group);
    const struct location *location = billing->place || !near ? billing->place : &near->location;
    if (location) {
        cue->has_pos = true;
        cue->pos = location->pos;
        TEXT_SET(cue->area, location->area);
    }
    return cue;
}

static void announce(struct actors *actors, const struct run *run, const char *outcome,
                     const struct event *event)
{
    struct player *player = table_find(&actors->players, run->player);
    struct billing billing = {.label = run->label,
                              .kind = run->kind,
                              .group = player && player->present ? player->group : NULL,
                              .player = run->alone ? player : NULL,
                              .place = run->has_place ? &run->place : NULL};
    struct command *cue =
        run_cue(actors, outcome ? "encounter_ended" : "encounter_began", &billing);
    TEXT_SET(cue->encounter, run->claim.encounter);
    TEXT_SET(cue->outcome, outcome);

    struct arena *scratch = &actors->tick->scratch;
    struct run *copy = arena_take(scratch, sizeof *copy);
    *copy = *run;
    copy->players = copy->parts = (struct list){0};
    struct news *news = arena_take(scratch, sizeof *news);
    *news = (struct news){.kind = NEWS_RUN,
                          .player = player,
                          .event = event,
                          .run = copy,
                          .outcome = outcome ? arena_text(scratch, outcome) : NULL,
                          .location = run->has_place || !player ? run->place : player->location};
    list_push_in(scratch, &actors->news, news);
}

struct run *run_begin(struct actors *actors, const struct claim *claim,
                      const struct billing *billing)
{
    struct run *run = list_add(&actors->runs, sizeof *run);
    *run = (struct run){.claim = *claim,
                        .kind = billing->kind,
                        .alone = billing->player != NULL,
                        .has_place = billing->place != NULL,
                        .began_s = actors->tick->clock_s,
                        .stirred_s = actors->tick->clock_s,
                        .stay_s = billing->stay_s};
    if (billing->place)
        run->place = *billing->place;
    if (!claim->encounter[0])
        TEXT_FORMAT(run->claim.encounter, "e%lld", (long long)++actors->encounters_made);
    TEXT_SET(run->label, billing->label);
    TEXT_SET(run->player, (run->alone ? billing->player : group_lead(billing->group))->id);
    FOR_EACH (const struct player, member, &billing->group->members)
        if (run->kind == RUN_ESCORT ? member == billing->player
                                    : run->kind == RUN_ATTACK && !run->alone)
            TABLE_ENSURE(&run->players, struct run_player, id, member->id);
    for (size_t i = 0; billing->cast && i < billing->cast->count; i++)
        *(struct part *)list_add(&run->parts, sizeof(struct part)) =
            *(const struct part *)billing->cast->items[i];
    finder_add_run(actors, run);
    announce(actors, run, NULL, NULL);
    return run;
}

struct run *run_of_bid(const struct bid *bid, struct billing billing)
{
    struct actors *actors = bid->spawner->actors;
    struct run *run = find_run(actors, bid->claim.encounter);
    if (!run) {
        billing.label = bid->label;
        billing.group = bid->group;
        billing.player = bid->player;
        billing.cast = &bid->cast;
        run = run_begin(actors, &bid->claim, &billing);
        run->strength = bid->strength;
    }
    run->drawn = true;
    run->stirred_s = bid->refills ? run->stirred_s : actors->tick->clock_s;
    run->threat += bid->refills ? 0 : bid->result.threat_given;
    return run;
}

/* Attackers are left to the arc, which calls them off in a rest, unless the game has ended it. */
static void let_go(struct actors *actors, const struct run *run, bool all_leave)
{
    FOR_EACH_FOUND (struct npc, npc, find_npcs_of(actors, run->claim.encounter)) {
        if (!text_equal(npc->mission.encounter, run->claim.encounter))
            continue;
        npc->unattended = false;
        if (all_leave || (run->kind != RUN_TASK && !npc->sent_player))
            command_call_off(actors, npc);
        else if (run->kind != RUN_TASK)
            npc->stays = false;
    }
}

static void finish(struct actors *actors, struct run *run, const char *outcome,
                   const struct event *event)
{
    if (event)
        run_count(actors, run);
    struct run_history *history =
        TABLE_ENSURE(&actors->run_histories, struct run_history, label, run->label);
    history->ended_s = actors->tick->clock_s;
    if (run->counted)
        TEXT_SET(history->outcome, outcome);
    announce(actors, run, outcome, event);
    let_go(actors, run, event != NULL);
    finder_drop_run(actors, run);
    record_free(&run_record, list_remove(&actors->runs, run));
}

void run_end(struct actors *actors, struct run *run, const char *outcome)
{
    finish(actors, run, outcome, NULL);
}

void run_count(struct actors *actors, struct run *run)
{
    if (run->counted)
        return;
    struct run_history *history =
        TABLE_ENSURE(&actors->run_histories, struct run_history, label, run->label);
    history->runs++;
    history->began_s = run->began_s;
    run->counted = true;
}

static bool is_meant(const struct run *run, const struct news *news)
{
    const struct player *player = news->player;
    return text_equal(run->label, news->event->name) &&
           (!player || text_equal(run->player, player->id) ||
            table_find(&run->players, player->id) ||
            (player->group && (!run->alone || run->kind == RUN_SCENE) &&
             run_is_of_group(run, player->group)));
}

/* A raid or a journey is the whole world's, and a scene is also for whoever comes upon it. */
static struct run *nearest_open_to(const struct actors *actors, const struct player *player,
                                   const char *label)
{
    struct run *nearest = NULL;
    double nearest_m = NO_BOUND;
    FOR_EACH_FOUND (struct run, run, find_runs_of(actors, label)) {
        if (run->kind != RUN_RAID && run->kind != RUN_JOURNEY && run->kind != RUN_SCENE)
            continue;
        double distance_m = vec_distance(run->place.pos, player->location.pos);
        if (distance_m < nearest_m && text_equal(run->label, label) &&
            (run->kind != RUN_SCENE ||
             locations_within(&player->location, &run->place,
                              actors->rules->placement.despawn_distance_m))) {
            nearest = run;
            nearest_m = distance_m;
        }
    }
    return nearest;
}

static struct lookup runs_in_question(const struct actors *actors, const struct news *news)
{
    const struct player *player = news->player;
    if (!player)
        return find_runs_of(actors, news->event->name);
    struct lookup runs = player->group ? find_runs_of_group(actors, player->group)
                                       : find_runs_of(actors, player->id);
    lookup_add_name(&runs, player->id);
    return runs;
}

/* The game's word also corrects an outcome that the director has already given. */
void runs_hear_of_ending(struct actors *actors, const struct news *news)
{
    const struct event *event = news->event;
    if (!entry_find(&actors->rules->catalog.labels, event->name)) {
        tick_warn(actors->tick, arena_format(&actors->tick->scratch, "ended %s", event->name),
                  "an encounter_ended event names \"%s\", which is no encounter of the config",
                  event->name);
        return;
    }
    struct list runs = lookup_list(runs_in_question(actors, news), &actors->tick->scratch);
    size_t count_before = actors->runs.count;
    for (size_t i = runs.count; i-- > 0;)
        if (is_meant(runs.items[i], news))
            finish(actors, runs.items[i], event->outcome, event);
    struct run *other = news->player && actors->runs.count == count_before
                            ? nearest_open_to(actors, news->player, event->name)
                            : NULL;
    if (other)
        finish(actors, other, event->outcome, event);
    TEXT_SET(TABLE_ENSURE(&actors->run_histories, struct run_history, label, event->name)->outcome,
             event->outcome);
}

bool run_was_ended_by_game(const struct news *news, const char *encounter)
{
    return news->kind == NEWS_RUN && news->event &&
           text_equal(news->run->claim.encounter, encounter);
}

bool run_is_of_group(const struct run *run, const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members)
        if (text_equal(member->id, run->player))
            return true;
    return false;
}
