#include "director/arbiter/cast.h"

#include "director/arbiter/admission.h"
#include "director/arbiter/delivery.h"
#include "director/arbiter/sizing.h"
#include "director/model/finder.h"
#include "director/model/situation.h"
#include "director/pacing/census.h"

static const struct archetype *archetype_of(const struct actors *actors, const struct part *part)
{
    return entry_find(&actors->rules->archetypes, part->archetype);
}

/* A weight of 0 only keeps an archetype out of rosters. */
static struct refusal check_open(const struct situation *situation, const struct bid *bid)
{
    FOR_EACH (const struct part, part, &bid->cast) {
        const struct option *option = &archetype_of(situation->actors, part)->option;
        if (bid->forced || bid->refills || option->weight == 0)
            continue;
        struct score score = option_score(situation, option, part->archetype);
        if (score.weight == 0)
            return (struct refusal){"vetoed", score.veto_key,
                                    arena_format(&situation->tick->scratch,
                                                 "its cast has a %s, who is not open now",
                                                 part->archetype)};
    }
    return (struct refusal){0};
}

/* Hostile members of a scene or a journey would attack whoever came by. */
static struct refusal check_hostility(const struct actors *actors, const struct bid *bid)
{
    FOR_EACH (const struct part, part, &bid->cast)
        if (!bid->forced && bid->kind != BID_ATTACK &&
            archetype_stance(actors->rules, archetype_of(actors, part)) == STANCE_HOSTILE)
            return admit_hostility(actors, bid->claim.spawner, bid->group, NULL);
    return (struct refusal){0};
}

static struct refusal send_each(struct actors *actors, struct scene *scene, struct bid *bid)
{
    FOR_EACH (struct part, part, &bid->cast) {
        struct draft draft;
        struct refusal refusal = roster_draft(actors, bid, part->archetype, &draft);
        if (!refusal.reason)
            refusal = delivery_send(actors, scene, bid, &draft);
        if (refusal.reason)
            return refusal;
        TEXT_SET(part->npc, bid->progress.last_npc->id);
        roster_commit(actors, scene, bid, &draft);
    }
    return (struct refusal){0};
}

/* No reply has told of these spawns yet, so they can be unmade without a trace. */
static void take_back(struct actors *actors, const struct bid *bid)
{
    FOR_EACH (struct part, part, &bid->cast) {
        struct npc *npc = part->npc[0] ? table_find(&actors->npcs, part->npc) : NULL;
        part->npc[0] = '\0';
        if (!npc)
            continue;
        outbox_recall(&actors->outbox, npc->command);
        census_remove(actors, npc);
        finder_drop_npc(actors, npc);
        list_remove(&actors->active, npc);
        record_free(&npc_record, table_take(&actors->npcs, npc->id));
        actors->outbox.issued--;
        actors->npcs_made--;
    }
    census_recount(actors, bid->group);
}

struct refusal cast_send(struct actors *actors, struct scene *scene, struct bid *bid)
{
    struct situation situation =
        situation_of(actors, scene, bid->group, bid->player ? bid->player : group_lead(bid->group));
    struct refusal refusal = check_open(&situation, bid);
    if (!refusal.reason)
        refusal = check_hostility(actors, bid);
    if (!refusal.reason)
        refusal = sizing_check_cast(actors, scene, bid);
    if (refusal.reason)
        return refusal;

    struct claim claim = bid->claim;
    struct bid_result result = bid->result;
    int64_t encounters_made = actors->encounters_made;
    bid->progress.casting = true;
    refusal = send_each(actors, scene, bid);
    bid->progress.casting = false;
    if (!refusal.reason) {
        FOR_EACH (const struct part, part, &bid->cast)
            option_ran(&situation, &archetype_of(actors, part)->option);
        return refusal;
    }
    take_back(actors, bid);
    bid->claim = claim;
    bid->result = result;
    actors->encounters_made = encounters_made;
    refusal.message = arena_format(&actors->tick->scratch,
                                   "it waits until all of its cast can come: %s", refusal.message);
    return refusal;
}
