#include "director/arbiter/arbiter.h"

#include "director/arbiter/admission.h"
#include "director/arbiter/cast.h"
#include "director/arbiter/delivery.h"
#include "director/arbiter/npc_cap.h"
#include "director/arbiter/portal.h"
#include "director/arbiter/recruit.h"
#include "director/arbiter/sizing.h"
#include "director/arbiter/spawner.h"
#include "director/arbiter/stocking.h"
#include "director/model/commands.h"
#include "director/model/situation.h"
#include "director/model/verdict.h"
#include "director/pacing/census.h"

/* Where luck decides, reinforcements come too often for each batch to be announced. */
static const double CUE_GAP_S = 15;

static const struct refusal making_room = {"making_room", "limits.npcs",
                                           "waiting for despawns to make room for a fight"};

static const struct refusal no_reserves = {"budget", "pacing.threat",
                                           "no guard who is holding a post fits the budget"};

static void close_bid(struct bid *bid, struct refusal refusal)
{
    bid->progress.closed = true;
    bid->result.refusal = refusal;
}

/* Lets later bids of this decision see that an encounter is landing. */
static void note_landing(const struct rules *rules, const struct tick *tick, const struct bid *bid)
{
    struct group *group = bid->group;
    if (bid->kind > BID_ATTACK || !bid_granted(bid))
        return;
    if (bid->result.threat_given >= rules->pacing.large_threat) {
        group->landed_s = tick->clock_s;
        TEXT_SET(group->landed_by, bid->claim.spawner);
    }
    if (!bid->passive && !bid->filler)
        group->promised_by = bid->key;
}

/* Before anyone is drawn from a roster: the cast, and those who are near already. */
static void send_first(struct actors *actors, struct scene *scene, struct bid *bid)
{
    if (bid->cast.count) {
        struct refusal refusal = cast_send(actors, scene, bid);
        if (refusal.reason || !bid->roster) {
            close_bid(bid, refusal);
            return;
        }
    }
    recruit_for(actors, scene, bid);
    if (bid->reserves)
        close_bid(bid, bid->result.refusal.reason ? bid->result.refusal : no_reserves);
}

static void open_bid(struct actors *actors, struct scene *scene, struct bid *bid, struct room *room)
{
    bid->progress.opened = true;
    if (bid->reserves)
        census_recount(actors, bid->group); /* guards just told to hold have left the budget */
    int heads = bid->kind == BID_SUPPLY ? 0 : sizing_open(actors, scene, bid);
    bid->progress.heads = heads;
    struct refusal refusal = admit_bid(actors, bid);
    if (refusal.reason) {
        close_bid(bid, refusal);
    } else if (bid->kind == BID_SUPPLY) {
        close_bid(bid, stocking_place(actors, scene, bid));
    } else if (bid->kind == BID_BACKGROUND && room->reserved) {
        close_bid(bid, making_room);
    } else if (npc_cap_make_room(actors, room, bid, heads)) {
        room->reserved = true;
        close_bid(bid, making_room);
    } else {
        send_first(actors, scene, bid);
    }
}

static void grant_one(struct actors *actors, struct scene *scene, struct bid *bid)
{
    struct draft draft;
    struct refusal refusal = roster_next(actors, scene, bid, &draft);
    if (!refusal.reason)
        refusal = delivery_send(actors, scene, bid, &draft);
    if (refusal.reason) {
        close_bid(bid, refusal);
        return;
    }
    roster_commit(actors, scene, bid, &draft);
    if (bid->count > 0 && bid->result.spawned >= bid->count)
        bid->progress.closed = true;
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

    if (a->group != b->group) {
        const struct census *ours = &a->group->census;
        const struct census *theirs = &b->group->census;
        return a->kind == BID_BACKGROUND ? ours->npcs < theirs->npcs
                                         : ours->kept_npcs < theirs->kept_npcs;
    }
    if (a->kind == BID_BACKGROUND)
        return a->result.spawned < b->result.spawned;
    if (a->progress.opened != b->progress.opened)
        return a->progress.opened;
    if (a->filler != b->filler)
        return b->filler;
    return last_granted_s(a) < last_granted_s(b);
}

static struct bid *next_bid(const struct list *open)
{
    struct bid *next = NULL;
    FOR_EACH (struct bid, bid, open)
        if (!next || goes_before(bid, next))
            next = bid;
    return next;
}

static void serve(struct actors *actors, struct scene *scene, const struct list *bids,
                  enum bid_kind kind, struct room *room)
{
    struct list open = {0};
    FOR_EACH (struct bid, bid, bids)
        if (bid->kind == kind && !bid->progress.closed)
            list_push_in(&actors->tick->scratch, &open, bid);
    while (open.count) {
        struct bid *bid = next_bid(&open);
        if (bid->progress.opened)
            grant_one(actors, scene, bid);
        else
            open_bid(actors, scene, bid, room);
        note_landing(actors->rules, actors->tick, bid);
        if (bid->progress.closed)
            list_remove(&open, bid);
    }
}

static struct refusal outcome_of(struct tick *tick, const struct bid *bid)
{
    if (!bid_granted(bid))
        return bid->result.refusal;
    const struct item *item = bid->result.item;
    if (item)
        return (struct refusal){"granted", bid->key,
                                arena_format(&tick->scratch, "placed for %s", item->meant_for)};
    const char *summary =
        arena_format(&tick->scratch, "%s: %d spawned", bid->claim.role, bid->result.spawned);
    if (bid->result.recruited)
        summary = arena_format(&tick->scratch, "%s, %d ordered in", summary, bid->result.recruited);
    /* A paced bid always ends on its budget; that is only news if others had used some of it. */
    const struct refusal *end = &bid->result.refusal;
    bool had_its_fill = end->reason && bid->paced &&
                        (text_equal(end->reason, "at_height") ||
                         bid->result.threat_asked - bid->progress.cost_given < 1);
    if (!end->reason || had_its_fill || text_equal(end->reason, "full"))
        return (struct refusal){"granted", bid->key, summary};
    return (struct refusal){"partial", end->key,
                            arena_format(&tick->scratch, "%s; then %s", summary, end->message)};
}

static void cue_reinforcements(struct actors *actors, struct group *group)
{
    if (actors->tick->clock_s - group->fight.cued_s < group->luck * CUE_GAP_S)
        return;
    group->fight.cued_s = actors->tick->clock_s;
    FOR_EACH (const struct player, member, &group->members)
        command_cue(actors, "reinforcements", member);
}

static void record_grant(struct actors *actors, struct scene *scene, const struct bid *bid)
{
    struct group *group = bid->group;
    struct situation situation = group_situation(actors, scene, group);
    reasoner_commit(&situation, &bid->chosen);
    if (bid->kind != BID_ATTACK)
        return;
    group_history(group, bid->claim.spawner)->granted_s = actors->tick->clock_s;
    if (bid->paced && !bid->from_portal) {
        group->attacked_s = actors->tick->clock_s;
        TEXT_SET(group->theme, bid->progress.theme);
    }
    if (bid->top_up) {
        /* One small enemy after another would be a drip, so those count double. */
        bool drips = bid->result.spawned + bid->result.recruited == 1 &&
                     bid->result.threat_given < actors->rules->pacing.large_threat;
        group->fight.top_ups += drips ? 2 : 1;
        group->falls_short = false;
        cue_reinforcements(actors, group);
    }
}

static void conclude(struct actors *actors, struct scene *scene, const struct bid *bid)
{
    if (bid_granted(bid))
        record_grant(actors, scene, bid);
    verdicts_add(actors, &(struct verdict){.spawner = bid->claim.spawner,
                                           .group = bid->group->id,
                                           .subject = bid->claim.subject,
                                           .encounter = bid->claim.encounter,
                                           .outcome = outcome_of(actors->tick, bid),
                                           .granted = bid_granted(bid),
                                           .threat_asked = bid->result.threat_asked,
                                           .threat_given = bid->result.threat_given,
                                           .spawned = bid->result.spawned,
                                           .recruited = bid->result.recruited,
                                           .factors = bid->factors});
    if (bid->from_portal)
        portal_settle(actors->rules, actors->tick, bid);
    else
        bid->spawner->kind->settle(bid->spawner, bid);
}

/* What is freed for a group's fight must still be there when its turn comes round. */
static bool is_room_awaited(const struct actors *actors)
{
    FOR_EACH (const struct group, group, &actors->live_groups)
        if (!group->due &&
            actors->tick->clock_s - group->room_asked_s <= actors->rules->pacing.room_wait_s)
            return true;
    return false;
}

void arbiter_settle(struct actors *actors, struct scene *scene, const struct list *bids)
{
    struct room room = {.reserved = is_room_awaited(actors)};
    for (enum bid_kind kind = BID_GUARD; kind <= BID_SUPPLY; kind++)
        serve(actors, scene, bids, kind, &room);
    FOR_EACH (const struct bid, bid, bids)
        conclude(actors, scene, bid);
}
