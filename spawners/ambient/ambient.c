/* The spawner itself, and what its four parts share. */
#include "spawners/ambient/ambient.h"

struct scene *ambient_scene(const struct turn *turn, const struct group *group)
{
    struct ambient_state *state = turn->state;
    return TABLE_ENSURE(&state->scenes, struct scene, group, group->id);
}

struct npc *ambient_bystander(const struct turn *turn, const struct list *archetypes,
                              const struct spot *spot, double within_m)
{
    struct npc *nearest = NULL;
    FOR_EACH (struct npc, npc, &turn->world->active) {
        if (!npc_is_free(npc) || npc->dismissed || npc->alertness == NPC_COMBAT ||
            !names_have(archetypes, npc->archetype_name))
            continue;
        double distance_m = atlas_route_m(&turn->world->atlas, spot, &npc->spot);
        if (distance_m <= within_m) {
            nearest = npc;
            within_m = distance_m;
        }
    }
    return nearest;
}

struct player *ambient_onlooker(const struct turn *turn, struct vec pos, const char *area,
                                double within_m)
{
    struct player *nearest = NULL;
    FOR_EACH (struct player, player, &turn->world->present) {
        if (vec_within(player->spot.pos, pos, within_m) && spot_is_in(&player->spot, area)) {
            nearest = player;
            within_m = vec_distance(player->spot.pos, pos);
        }
    }
    return nearest;
}

struct player *ambient_onlooker_of(const struct turn *turn, const struct spot *spot)
{
    return ambient_onlooker(turn, spot->pos, spot->area[0] && !spot->node ? spot->area : NULL,
                            turn->world->rules->placement.despawn_distance_m);
}

void ambient_borrow(const struct turn *turn, struct npc *npc, const char *role, const char *subject)
{
    struct claim claim = {0};
    TEXT_SET(claim.spawner, turn->name);
    TEXT_SET(claim.role, role);
    TEXT_SET(claim.subject, subject);
    act_assign(npc, &claim, NULL);
}

static void bind(const struct turn *turn)
{
    const struct ambient *settings = turn->settings;
    FOR_EACH (struct npc, npc, &turn->world->npcs) {
        if (!settings && claim_is(&npc->mission, turn->name, NULL, NULL))
            act_release(turn->world, npc);
        if (claim_is(&npc->origin, turn->name, ROLE_POPULATION, NULL) &&
            (!settings || !entry_find(&settings->populations, npc->origin.subject))) {
            npc->expendable = false; /* so that it goes when its mission ends */
            if (!npc_on_mission(npc))
                act_dismiss(turn->world, npc);
        }
    }
    if (!settings)
        record_clear(&ambient_record, turn->state);
}

static void observe(const struct turn *turn)
{
    FOR_EACH (const struct news, news, &turn->world->news) {
        if (news->kind == NEWS_KILL)
            populations_hear_of_kill(turn, news->npc);
        responses_hear(turn, news);
    }
}

static void bid(const struct turn *turn)
{
    struct list *scenes = &((struct ambient_state *)turn->state)->scenes;
    for (size_t i = scenes->count; i-- > 0;)
        if (!table_find(&turn->world->groups, scenes->items[i]))
            record_free(&scene_record, list_take(scenes, i));
    FOR_EACH (struct group, group, &turn->world->live_groups) {
        populations_bid(turn, group);
        encounters_bid(turn, group);
    }
    responses_bid(turn);
    nodes_advance(turn);
}

static void settle(const struct turn *turn, const struct bid *settled)
{
    if (!bid_granted(settled))
        return;
    if (text_equal(settled->claim.role, ROLE_ENCOUNTER))
        encounters_settle(turn, settled);
    else if (text_equal(settled->claim.role, ROLE_RESPONSE))
        responses_settle(settled);
}

static bool takes(const void *settings, const struct override *override)
{
    const struct ambient *ambient = settings;
    return override->action == OVERRIDE_START_ENCOUNTER &&
           entry_find(&ambient->encounters, override->name);
}

const struct spawner_kind ambient_spawner = {
    .name = "ambient",
    .help = "Keeps up the life about the players, and starts fights when the arc wants them.",
    .schema = &ambient_schema,
    .record = &ambient_record,
    .bind = bind,
    .observe = observe,
    .bid = bid,
    .settle = settle,
    .takes = takes,
    .obey = encounters_summon,
};
