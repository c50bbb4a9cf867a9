/* Sensing an NPC: arrival, change, death, vanishing. */
#include <stdlib.h>

#include "director/model/commands.h"
#include "director/model/spawn_ledger.h"
#include "director/model/view.h"
#include "director/sense/sense.h"
#include "director/space/trails.h"

static const double SQUARE_M = 2;

void sense_kill(struct actors *actors, struct scene *scene, struct npc *npc, struct player *killer)
{
    if (npc->presence == NPC_DEAD) {
        /* The health said so first; the event adds who did it. */
        if (npc->kill && killer)
            npc->kill->player = killer;
        return;
    }
    if (npc->presence == NPC_PENDING)
        ledger_post(actors, npc);
    npc->presence = NPC_DEAD;
    npc->changed_s = actors->tick->clock_s;
    struct news *news = sense_news(actors, NEWS_KILL, &npc->location);
    news->npc = npc;
    news->player = killer;
    npc->kill = news;

    const struct player *opponent = npc->sent_player ? npc->sent_player : npc->target_player;
    if (!opponent && killer && npc_is_enemy_of(npc, killer))
        opponent = killer;
    if (opponent && opponent->group)
        opponent->group->arc.kills++;
    if (opponent)
        place_memory_note(&scene->places, TRACE_LOSS, &npc->location, actors->tick->clock_s);
}

/* The news tells of the NPC as it was. From now on it is one of the game's own. */
static void give_up_npc(struct actors *actors, struct scene *scene, struct npc *npc,
                        struct player *taker)
{
    if (npc->presence == NPC_PENDING)
        ledger_post(actors, npc);
    list_free(&npc->emitters);
    struct npc *former = arena_take(&actors->tick->scratch, sizeof *former);
    *former = *npc;
    sense_kill(actors, scene, former, taker);
    command_forget(npc);
}

void sense_capture(struct actors *actors, struct scene *scene, struct npc *npc,
                   struct player *taker)
{
    if (npc->neutralized || npc->presence == NPC_DEAD)
        return;
    give_up_npc(actors, scene, npc, taker);
    npc->neutralized = true;
    npc_bind(npc, actors->rules);
}

void sense_vanishing(const struct tick *tick, struct npc *npc)
{
    if (npc->presence == NPC_ALIVE) {
        npc->presence = NPC_GONE;
        npc->changed_s = tick->clock_s;
    }
}

static bool changes_sides(const struct rules *rules, const struct npc *npc, const char *name)
{
    const struct archetype *next = entry_find(&rules->archetypes, name);
    return npc->presence == NPC_ALIVE && stance_may_attack(npc->stance) && next &&
           !stance_may_attack(archetype_stance(rules, next)) && !text_equal(npc->becoming, name);
}

static void update_archetype(struct actors *actors, struct scene *scene, struct npc *npc,
                             const char *name)
{
    const struct rules *rules = actors->rules;
    struct tick *tick = actors->tick;
    bool stranger = !npc->archetype || npc->archetype == &rules->unknown_archetype;
    if (!stranger && text_equal(npc->archetype->entry.name, name))
        return;
    if (!stranger && changes_sides(rules, npc, name))
        give_up_npc(actors, scene, npc, NULL);
    TEXT_SET(npc->archetype_name, name);
    npc_bind(npc, rules);
    if (text_equal(npc->becoming, name))
        npc->becoming[0] = '\0';
    if (npc->archetype == &rules->unknown_archetype)
        tick_warn(tick, arena_format(&tick->scratch, "archetype %s", name),
                  "unknown archetype \"%s\": it counts toward the caps; add it to archetypes",
                  name);
}

/* A game may use an id again. Whoever rises from the dead is a new NPC, and the game's own. */
static void revive(struct npc *npc)
{
    struct npc fresh = {.presence = NPC_GONE};
    TEXT_SET(fresh.id, npc->id);
    record_clear(&npc_record, npc);
    *npc = fresh;
}

/* A game may be slow to report that a prisoner has stopped fighting, so only a new fight counts. */
static bool breaks_free(const struct actors *actors, const struct npc *npc,
                        const struct npc_report *report)
{
    return npc->alertness != NPC_COMBAT && report->alertness == NPC_COMBAT && report->target &&
           table_find(&actors->players, report->target);
}

/* A mesh shows a pit or a low fence just as it shows a wall. The game's word tells them apart. */
static void note_arrival(const struct actors *actors, struct scene *scene, const struct npc *npc)
{
    place_memory_note_success(&scene->places, &npc->location);
    if (npc->journey.guessed)
        place_memory_note_guess(&scene->places, true);
    if (npc->visible && view_is_walled_off(actors, &npc->location))
        place_memory_note(&scene->places, TRACE_EXPOSED, &npc->location, actors->tick->clock_s);
}

/* Steps are noted only from one square of the ground to the next, which keeps them cheap. */
static bool leaves_square(struct vec from, struct vec to)
{
    return floor(from.x / SQUARE_M) != floor(to.x / SQUARE_M) ||
           floor(from.y / SQUARE_M) != floor(to.y / SQUARE_M);
}

static bool leaves_trail(const struct scene *scene, const struct npc *npc)
{
    return npc->presence == NPC_ALIVE && !scene->graph.map->mesh && scene_has_walls(scene) &&
           npc->sent_at[0] && !npc->archetype->flies;
}

static void move(const struct actors *actors, struct scene *scene, struct npc *npc,
                 const struct npc_report *report)
{
    if (npc->presence == NPC_PENDING)
        note_arrival(actors, scene, npc);
    struct vec before = leaves_trail(scene, npc) ? npc->location.pos : report->pos;
    nav_relocate(&scene->graph, &npc->location, report->pos, report->area);
    if (leaves_square(before, report->pos))
        trails_note_step(scene, before, &npc->location, actors->tick->clock_s);
}

static void sense_npc(struct actors *actors, struct scene *scene, const struct npc_report *report,
                      struct npc *npc)
{
    if (npc->reported) {
        tick_warn(actors->tick, "npc twice", "NPC \"%s\" is listed twice", npc->id);
        return;
    }
    bool shows_life = report->has_health ? report->health > 0 : report->alertness == NPC_COMBAT;
    if (npc->presence == NPC_DEAD && shows_life && (npc->health == 0 || !npc_is_ours(npc)))
        revive(npc);

    if (npc->neutralized && breaks_free(actors, npc, report)) {
        npc->neutralized = false;
        npc_bind(npc, actors->rules);
    }
    npc->reported = true;
    npc->alertness = report->alertness;
    npc->visible = report->visible;
    npc->scripted = report->scripted;
    TEXT_SET(npc->target, report->target);
    move(actors, scene, npc, report);
    update_archetype(actors, scene, npc, report->archetype);
    if (npc->presence == NPC_PENDING || npc->presence == NPC_GONE)
        ledger_post(actors, npc);
    if (npc->presence == NPC_DEAD)
        npc->changed_s = actors->tick->clock_s; /* a body is remembered while it is reported */

    if (npc->alertness == NPC_COMBAT && npc->near_s >= actors->tick->decided_s)
        npc->hurt_s = actors->tick->clock_s;
    if (report->has_health) {
        if (report->health < (npc->health > 0 ? npc->health : 1) && report->health > 0)
            npc->hurt_s = actors->tick->clock_s;
        if (report->health <= 0 && npc->health > 0)
            sense_kill(actors, scene, npc, NULL);
        npc->health = clamp(report->health, 0, 1);
    }
}

/* A game lists its NPCs in much the same order each time, which saves most of the searching. */
static struct npc *recognise(const struct actors *actors, const char *id, size_t *expected_at)
{
    const struct list *before = &actors->listed;
    size_t at = (*expected_at)++;
    if (at < before->count && text_equal(((const struct npc *)before->items[at])->id, id))
        return before->items[at];
    struct npc *npc = table_find(&actors->npcs, id);
    if (npc && npc->listed_at < before->count && before->items[npc->listed_at] == npc)
        *expected_at = npc->listed_at + 1;
    return npc;
}

/* None that a frame lists is forgotten before the next, so the last frame's list is still good. */
static struct npc **recognise_all(const struct actors *actors, const struct list *reports)
{
    struct npc **known = arena_take(&actors->tick->scratch, reports->count * sizeof(void *));
    size_t expected_at = 0;
    FOR_EACH (const struct npc_report, report, reports)
        known[report_index] = recognise(actors, report->id, &expected_at);
    return known;
}

void sense_npcs(struct actors *actors, struct scene *scene, const struct list *reports)
{
    struct npc **known = recognise_all(actors, reports);
    actors->listed.count = 0;
    FOR_EACH (const struct npc_report, report, reports) {
        struct npc *npc = known[report_index];
        if (!npc)
            ledger_avoid_id(actors, report->id);
        if (!npc && report->unusable)
            continue;
        if (!npc)
            npc = TABLE_ENSURE(&actors->npcs, struct npc, id, report->id);
        if (report->unusable)
            npc->reported = true;
        else
            sense_npc(actors, scene, report, npc);
        npc->listed_at = (uint32_t)actors->listed.count;
        list_push(&actors->listed, npc);
    }
}
