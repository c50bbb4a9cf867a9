#include "director/arbiter/arbiter.h"

#include "director/arbiter/admission.h"
#include "director/arbiter/npc_cap.h"
#include "director/arbiter/portal.h"
#include "director/arbiter/spawner.h"
#include "director/model/verdict.h"

static const struct refusal making_room = {"making_room", "limits.npcs",
                                           "waiting for despawns to make room for a fight"};

struct session {
    struct world *world;
    bool room_reserved; /* what despawns free now is not for background NPCs */
};

static void close_bid(struct bid *bid, struct refusal refusal)
{
    bid->closed = true;
    bid->refusal = refusal;
}

/* Lets later bids of this decision see that an encounter is landing. */
static void note_landing(const struct world *world, const struct bid *bid)
{
    struct group *group = bid->group;
    if (bid->kind > BID_ATTACK || !bid_granted(bid))
        return;
    if (bid->threat_given >= world->rules->pacing.large_threat) {
        group->landed_s = world->clock_s;
        TEXT_SET(group->landed_by, bid->claim.spawner);
    }
    if (!bid->passive && !bid->filler)
        group->promised_by = bid->key;
}

static void open_bid(struct session *session, struct bid *bid)
{
    struct world *world = session->world;
    bid->opened = true;
    int heads = roster_size(world, bid);
    struct refusal refusal = admit_bid(world, bid);
    if (refusal.reason) {
        close_bid(bid, refusal);
    } else if (bid->kind == BID_BACKGROUND && session->room_reserved) {
        close_bid(bid, making_room);
    } else if (npc_cap_make_room(world, bid, heads)) {
        session->room_reserved = true;
        close_bid(bid, making_room);
    } else {
        roster_recruit(world, bid);
    }
}

static void grant_one(struct world *world, struct bid *bid)
{
    struct draft draft;
    struct refusal refusal = roster_next(world, bid, &draft);
    if (!refusal.reason)
        refusal = delivery_send(world, bid, &draft);
    if (refusal.reason) {
        close_bid(bid, refusal);
        return;
    }
    roster_commit(world, bid, &draft);
    if (bid->count > 0 && bid->spawned >= bid->count)
        bid->closed = true;
}

static double last_granted_s(const struct bid *bid)
{
    const struct spawner_history *history =
        table_find(&bid->group->spawner_histories, bid->claim.spawner);
    return history ? history->granted_s : 0;
}

/*
 * NPCs are granted one at a time to the group that has fewest, so that groups share a scarce cap
 * evenly. Within a group, background bids take turns, and of the others, the spawner that has
 * waited longest has its whole bid served first.
 */
static bool goes_before(const struct bid *a, const struct bid *b)
{
    if (a->kind != b->kind)
        return a->kind < b->kind;
    if (a->group != b->group) {
        const struct census *ours = &a->group->census;
        const struct census *theirs = &b->group->census;
        return a->kind == BID_BACKGROUND ? ours->npcs < theirs->npcs
                                         : ours->kept_npcs < theirs->kept_npcs;
    }
    if (a->kind == BID_BACKGROUND)
        return a->spawned < b->spawned;
    if (a->opened != b->opened)
        return a->opened;
    if (a->filler != b->filler)
        return b->filler;
    return last_granted_s(a) < last_granted_s(b);
}

static struct bid *next_bid(const struct world *world)
{
    struct bid *next = NULL;
    FOR_EACH (struct bid, bid, &world->bids)
        if (!bid->closed && (!next || goes_before(bid, next)))
            next = bid;
    return next;
}

static struct refusal outcome_of(struct world *world, const struct bid *bid)
{
    if (!bid_granted(bid))
        return bid->refusal;
    const char *summary =
        arena_format(&world->scratch, "%s: %d spawned", bid->claim.role, bid->spawned);
    if (bid->recruited)
        summary = arena_format(&world->scratch, "%s, %d ordered in", summary, bid->recruited);
    /* A paced bid always ends on its budget; that is only news if others had used some of it. */
    const struct refusal *end = &bid->refusal;
    bool had_its_fill = end->reason && bid->paced && bid->threat_asked - bid->cost_given < 1;
    if (!end->reason || had_its_fill)
        return (struct refusal){"granted", bid->key, summary};
    return (struct refusal){"partial", end->key,
                            arena_format(&world->scratch, "%s; then %s", summary, end->message)};
}

static void record_grant(struct world *world, const struct bid *bid)
{
    struct group *group = bid->group;
    struct situation situation = group_situation(world, group);
    reasoner_commit(&situation, &bid->chosen);
    if (bid->kind != BID_ATTACK)
        return;
    group_history(group, bid->claim.spawner)->granted_s = world->clock_s;
    if (bid->paced && !bid->from_portal) {
        group->attacked_s = world->clock_s;
        TEXT_SET(group->theme, bid->theme);
    }
}

static void conclude(struct world *world, const struct bid *bid)
{
    if (bid_granted(bid))
        record_grant(world, bid);
    verdicts_add(world, &(struct verdict){.spawner = bid->claim.spawner,
                                          .group = bid->group->id,
                                          .subject = bid->claim.subject,
                                          .encounter = bid->claim.encounter,
                                          .outcome = outcome_of(world, bid),
                                          .granted = bid_granted(bid),
                                          .threat_asked = bid->threat_asked,
                                          .threat_given = bid->threat_given,
                                          .spawned = bid->spawned,
                                          .recruited = bid->recruited,
                                          .factors = bid->factors});
    if (bid->from_portal) {
        portal_settle(world, bid);
        return;
    }
    const struct spawner_setup *setup = rules_spawner(world->rules, bid->claim.spawner);
    struct spawner turn = spawner_for(world, setup);
    setup->kind->settle(&turn, bid);
}

void arbiter_settle(struct world *world)
{
    struct session session = {.world = world};
    for (struct bid *bid = next_bid(world); bid; bid = next_bid(world)) {
        if (bid->opened)
            grant_one(world, bid);
        else
            open_bid(&session, bid);
        note_landing(world, bid);
    }
    FOR_EACH (const struct bid, bid, &world->bids)
        conclude(world, bid);
}
