#include "director/arbiter/delivery.h"

#include "director/arbiter/crowd_place.h"
#include "director/arbiter/flight.h"
#include "director/arbiter/limits.h"
#include "director/arbiter/npc_cap.h"
#include "director/arbiter/placement.h"
#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/model/spawn_ledger.h"
#include "director/model/travel.h"
#include "director/pacing/census.h"
#include "director/pacing/learning.h"

/* Even what the players see coming does not land on top of them. */
static const double ARMS_LENGTH_M = 3;

/*
 * A wave is laid out from near to far, each squad within this share of the ring. Left to chance, it
 * would sometimes arrive all at once, and its cost could not be foreseen.
 */
static const double SQUAD_DEPTH = 0.22;

/* What may be left of max_distance_m, where the director adapts it. */
static const double OUTER_LEAST_SHARE = 0.35;

static const struct delivery plain_offscreen = {.entry = {"offscreen", "placement"}};
static const struct delivery plain_in_place = {
    .entry = {"in_place", "placement"}, .kind = DELIVERY_IN_PLACE, .view = VIEW_ANY};

static struct place_request request_for(const struct actors *actors, struct scene *scene,
                                        struct bid *bid, const struct draft *draft,
                                        const struct delivery *delivery)
{
    return (struct place_request){
        .situation = draft_situation(actors, scene, bid, draft),
        .center = bid->zone.center,
        .inner_m = bid->zone.inner_m,
        .outer_m = bid->zone.outer_m,
        .keep_m = bid->zone.may_be_near ? ARMS_LENGTH_M : actors->rules->placement.min_distance_m,
        .view = delivery->view,
        .on_road = delivery->kind == DELIVERY_DRIVE_IN,
        .prefer = {&delivery->prefer, bid->prefer},
    };
}

/* On a mesh, even a small wave is at least two squads, so that it can come by two ways. */
static void keep_squad_together(const struct rules *rules, const struct bid *bid,
                                struct place_request *request)
{
    int half = (bid->progress.heads + 1) / 2;
    bool splits = request->center.cell && request->wave && half > 0;
    int size = splits && half < rules->placement.squad_size ? half : rules->placement.squad_size;
    if (bid->kind == BID_ATTACK && bid->progress.has_place && bid->result.spawned % size != 0)
        request->beside = &bid->progress.last_place;
}

/* Where the player will be when the delivery arrives; for what does not fly, on the ground. */
static struct location aim_at(const struct rules *rules, struct scene *scene, const struct bid *bid,
                              const struct draft *draft, const struct delivery *delivery)
{
    const struct player *player = draft->player;
    struct location now = player->location;
    struct vec velocity = player->velocity;
    if (travel_is_airborne(player) &&
        !flight_is_meant(rules, bid, draft->npc.archetype, delivery)) {
        now = nav_locate_beside(&scene->graph, travel_footing(player), &player->location);
        velocity = vec_flat(velocity);
    }
    if (delivery->lead_s == 0)
        return now;
    struct location soon = nav_locate_beside(
        &scene->graph, vec_add(now.pos, vec_scale(velocity, delivery->lead_s)), &now);
    double most_m = 2 * vec_distance(now.pos, soon.pos) + rules->placement.max_distance_m;
    bool is_on_way = (soon.cell || !now.cell) &&
                     nav_route_within_m(&scene->graph, &now, &soon, most_m) < NO_BOUND;
    return is_on_way ? soon : now;
}

static void shape_wave(struct bid *bid, struct place_request *request)
{
    struct bid_progress *progress = &bid->progress;
    double share = (request->depth.low + request->depth.high) / 2;
    progress->shape.walk_m = progress->has_place
                                 ? progress->lead_walk_m + progress->depth_m
                                 : request->inner_m + share * (request->outer_m - request->inner_m);
    request->wave = &progress->shape;
}

static void note_place(struct tick *tick, struct bid_progress *progress, const struct place *place)
{
    struct vec *approach = arena_take(&tick->scratch, sizeof *approach);
    *approach = place->approach;
    list_push_in(&tick->scratch, &progress->shape.approaches, approach);
    if (!progress->has_place)
        progress->lead_walk_m = place->walk_m;
    progress->last_place = *place;
    progress->has_place = true;
}

static struct refusal place_about_player(const struct actors *actors, struct scene *scene,
                                         struct bid *bid, const struct draft *draft,
                                         const struct delivery *delivery, struct place *place)
{
    const struct placement *placement = &actors->rules->placement;
    const struct player *player = draft->player;
    struct place_request request = request_for(actors, scene, bid, draft, delivery);
    request.center = aim_at(actors->rules, scene, bid, draft, delivery);
    bool own_distances = delivery->distance_m.high > 0;
    request.inner_m = own_distances ? delivery->distance_m.low : placement->min_distance_m;
    request.outer_m = own_distances ? delivery->distance_m.high : placement->max_distance_m;
    request.adapts = placement->adapts && !own_distances;
    if (request.adapts && bid->kind == BID_ATTACK) {
        request.inner_m *= 1 - scene->places.closeness * (1 - PLACEMENT_LEAST_SHARE);
        request.outer_m *= 1 - scene->places.closeness * (1 - OUTER_LEAST_SHARE);
    }
    request.keep_m = lesser(request.keep_m, request.inner_m);
    if (bid->paced && request.outer_m > request.inner_m) {
        bool outrun = delivery->lead_s == 0 && learning_outruns(player, draft->npc.archetype);
        request.depth.low =
            lesser(outrun ? 1 : bid->progress.depth_m / (request.outer_m - request.inner_m),
                   1 - SQUAD_DEPTH);
        request.depth.high = request.depth.low + SQUAD_DEPTH;
    }
    if (bid->kind == BID_ATTACK)
        shape_wave(bid, &request);
    request.about_player = true;
    if (bid->kind == BID_BACKGROUND && delivery_is_plainly_hidden(delivery))
        return crowd_place(&request, bid->result.spawned < bid->ahead, place);
    keep_squad_together(actors->rules, bid, &request);
    return placement_find(&request, place);
}

static struct refusal place_at_post(const struct place_request *request, struct bid *bid,
                                    struct place *place)
{
    struct refusal refusal = {"starved", bid->key, "no post is left"};
    while (refusal.reason && bid->zone.posts.count) {
        const struct vec *post = list_take(&bid->zone.posts, 0);
        refusal = placement_check(request, *post, place);
    }
    if (!refusal.reason)
        place->radius_m = lesser(place->radius_m, 1);
    return refusal;
}

static struct refusal place_in_zone(const struct actors *actors, struct scene *scene,
                                    struct bid *bid, const struct draft *draft,
                                    const struct delivery *delivery, bool outside,
                                    struct place *place)
{
    const struct placement *placement = &actors->rules->placement;
    struct place_request request = request_for(actors, scene, bid, draft, delivery);
    if (bid->zone.kind == ZONE_POSTS)
        return place_at_post(&request, bid, place);
    if (outside) {
        request.inner_m = request.outer_m;
        request.outer_m += placement->max_distance_m;
    }
    keep_squad_together(actors->rules, bid, &request);
    /* A place may lie far from every road, and must be served all the same. */
    if (request.on_road && !placement_find(&request, place).reason)
        return (struct refusal){0};
    request.on_road = false;
    return placement_find(&request, place);
}

static void make_portal(const struct tick *tick, const struct bid *bid, struct npc *npc,
                        const struct delivery *delivery)
{
    struct emitter *emitter = list_add(&npc->emitters, sizeof *emitter);
    TEXT_SET(emitter->roster, bid->roster->entry.path);
    TEXT_SET(emitter->delivery, delivery->entry.name);
    emitter->next_s = tick->clock_s + delivery->emit_every_s.low;
    npc->stays = true;
}

static struct journey journey_from(const struct tick *tick, const struct bid *bid,
                                   const struct npc *npc, const struct delivery *delivery,
                                   const struct place *place)
{
    bool goes_for_player = npc->sent_player && bid->order.name <= ORDER_ENGAGE;
    return (struct journey){
        .from = place->location.pos,
        .guessed = place_is_guess(place),
        .began_s = goes_for_player ? tick->clock_s : 0,
        .from_placement = bid->zone.kind == ZONE_PLAYER && delivery->distance_m.high == 0,
        .may_be_replaced = bid->filler && bid->paced,
    };
}

static struct refusal spawn(struct actors *actors, struct scene *scene, struct bid *bid,
                            struct draft *draft, const struct delivery *delivery,
                            const struct place *place)
{
    draft->npc.location = place->location;
    struct refusal refusal = limits_check(actors, &draft->npc);
    if (refusal.reason)
        return refusal;
    roster_name(actors, bid);
    draft->npc.origin = bid->claim;
    if (bid->kind == BID_ATTACK || bid->kind == BID_ERRAND)
        draft->npc.mission = bid->claim;
    struct npc *npc = ledger_reserve(actors, &draft->npc);
    npc->journey = journey_from(actors->tick, bid, npc, delivery, place);
    struct command *command = command_spawn(actors, npc, place, delivery->entry.name,
                                            delivery_kind_words[delivery->kind]);
    TEXT_SET(command->label, bid->label);
    place_memory_note(&scene->places, TRACE_USED, &place->location, actors->tick->clock_s);
    if (delivery->kind == DELIVERY_PORTAL && bid->zone.kind == ZONE_PLAYER) {
        make_portal(actors->tick, bid, npc, delivery);
        bid->progress.closed = true; /* the rest come through it */
    } else if (bid->order.name != ORDER_NONE) {
        command_order(npc, bid->order);
        if (bid->order.name == ORDER_ENGAGE)
            TEXT_SET(npc->order.player, npc->sent_at);
    } else if (bid->order.style[0] && npc->sent_player) {
        command_order(npc, order_on(ORDER_ENGAGE, npc->sent_player, bid->order.style));
    } else if (bid->zone.kind == ZONE_WITHIN &&
               !vec_within(place->location.pos, bid->zone.center.pos, bid->zone.outer_m)) {
        command_order(npc, order_at(ORDER_HOLD, bid->zone.center.pos, NULL));
    }
    census_add(actors, npc);
    note_place(actors->tick, &bid->progress, place);
    bid->progress.last_npc = npc;
    return refusal;
}

static struct npc *find_host(const struct actors *actors, struct scene *scene,
                             const struct draft *draft, const struct delivery *delivery)
{
    struct npc *host = NULL;
    double nearest_m = delivery->distance_m.high > 0 ? delivery->distance_m.high
                                                     : actors->rules->placement.max_distance_m;
    FOR_EACH_FOUND (struct npc, npc,
                    find_active_near(actors, draft->player->location.pos, nearest_m)) {
        if (npc->presence != NPC_ALIVE || npc->scripted || npc->posted || npc->exempt ||
            npc->becoming[0] || npc->despawned_s > 0 || npc->archetype == draft->npc.archetype ||
            !names_have(&delivery->from, npc->archetype_name))
            continue;
        double distance_m =
            nav_route_within_m(&scene->graph, &draft->player->location, &npc->location, nearest_m);
        if (distance_m <= nearest_m && distance_m >= delivery->distance_m.low) {
            host = npc;
            nearest_m = distance_m;
        }
    }
    return host;
}

static struct refusal transform(struct actors *actors, struct scene *scene, struct bid *bid,
                                struct draft *draft, const struct delivery *delivery)
{
    struct npc *host = find_host(actors, scene, draft, delivery);
    if (!host)
        return (struct refusal){"starved", delivery->entry.path, "nobody near can be transformed"};
    /* Until the game reports the change, the host counts as an attacker of both kinds. */
    struct npc as_is = *host;
    as_is.sent_player = draft->npc.sent_player;
    draft->npc.location = host->location;
    struct refusal refusal = limits_check(actors, &draft->npc);
    if (!refusal.reason && !npc_would_attack(host, draft->player) && host->archetype->threat > 0)
        refusal = limits_check(actors, &as_is);
    if (refusal.reason)
        return refusal;
    roster_name(actors, bid);
    const struct player *left_alone = host->sent_player;
    command_assign(actors, host, &bid->claim, draft->npc.sent_player);
    host->expendable = false;
    host->exempt = bid->exempt;
    host->stays = draft->npc.stays;
    TEXT_SET(command_transform(actors, host, draft->npc.archetype)->label, bid->label);
    bid->progress.last_npc = host;
    census_recount_about(actors, host);
    if (left_alone)
        census_recount(actors, left_alone->group);
    return refusal;
}

/* Those who could only brush past a fast player wait for them to slow down, though not for ever. */
static struct refusal check_pace(const struct actors *actors, const struct bid *bid,
                                 const struct draft *draft, const struct delivery *delivery)
{
    const struct pacing *pacing = &actors->rules->pacing;
    bool meets_ahead = delivery->lead_s > 0 || delivery->kind == DELIVERY_DRIVE_IN;
    bool overdue = bid->filler
                       ? actors->tick->clock_s - bid->group->arc.entered_s > pacing->outrun_s
                       : bid->owed_since_s > 0 && actors->tick->clock_s - bid->owed_since_s >=
                                                      lesser(pacing->starve_s, pacing->outrun_s);
    if (!bid->paced || bid->forced || bid->zone.kind != ZONE_PLAYER || meets_ahead ||
        (overdue && !bid->top_up) || pacing->outrun_s == 0 ||
        !learning_outruns(draft->player, draft->npc.archetype))
        return (struct refusal){0};
    return (struct refusal){"too_fast", "pacing.outrun_s",
                            "the player is moving too fast for them to catch up"};
}

static struct refusal send_by(struct actors *actors, struct scene *scene, struct bid *bid,
                              struct draft *draft, const struct delivery *delivery)
{
    struct refusal refusal =
        flight_check(actors->rules, bid, draft->player, draft->npc.archetype, delivery);
    if (refusal.reason)
        return refusal;
    if (delivery->kind == DELIVERY_TRANSFORM)
        return transform(actors, scene, bid, draft, delivery);
    struct place place;
    refusal = npc_cap_check(actors, bid);
    if (!refusal.reason)
        refusal = check_pace(actors, bid, draft, delivery);
    if (!refusal.reason)
        refusal = bid->zone.kind == ZONE_PLAYER
                      ? place_about_player(actors, scene, bid, draft, delivery, &place)
                      : place_in_zone(actors, scene, bid, draft, delivery, false, &place);
    if (refusal.reason)
        return refusal;
    if (delivery->kind != DELIVERY_PORTAL)
        return spawn(actors, scene, bid, draft, delivery, &place);

    struct draft portal = {.npc = draft->npc, .player = draft->player};
    draft_become(actors->rules, &portal, delivery->portal);
    refusal = spawn(actors, scene, bid, &portal, delivery, &place);
    if (!refusal.reason)
        *draft = portal;
    return refusal;
}

struct attempts {
    const struct rules *rules;
    const struct bid *bid;
    struct list failed;
};

static struct offer offer_delivery(void *context, const char *name)
{
    const struct attempts *attempts = context;
    const struct bid *bid = attempts->bid;
    const struct delivery *delivery = entry_find(&attempts->rules->deliveries, name);
    if (!delivery)
        return (struct offer){.veto_key = bid->key};
    /* A transform cannot be taken back, as each of a cast but the last may have to be. */
    bool about_player = bid->zone.kind == ZONE_PLAYER;
    bool casting = bid->progress.casting;
    bool unfit = !delivery_suits(delivery,
                                 about_player && !casting && bid->paced && !bid->result.spawned &&
                                     !bid->top_up && bid->threat.high == 0,
                                 about_player && !(casting && bid->cast.count > 1) &&
                                     bid->kind == BID_ATTACK && !bid->passive);
    if (unfit || list_has(&attempts->failed, delivery))
        return (struct offer){.veto_key = delivery->entry.path};
    return (struct offer){.option = &delivery->option};
}

/* A bid keeps to one delivery while that works, and otherwise falls back on the next choice. */
static struct refusal send_by_choice(struct actors *actors, struct scene *scene, struct bid *bid,
                                     struct draft *draft, const struct choice *choice)
{
    struct attempts attempts = {.rules = actors->rules, .bid = bid};
    struct chooser chooser = {draft_situation(actors, scene, bid, draft), offer_delivery,
                              &attempts};
    chooser.situation.factors = &bid->factors;
    struct refusal first = {0};
    for (;;) {
        struct decision decision = {.made = true};
        if (!bid->progress.arrival) {
            decision = reasoner_choose(&chooser, choice);
            bid->progress.arrival = entry_find(&actors->rules->deliveries, decision.pick);
        }
        if (!decision.made)
            return first.reason
                       ? first
                       : (struct refusal){"vetoed", decision.veto_key, "no delivery is open"};
        struct refusal refusal = send_by(actors, scene, bid, draft, bid->progress.arrival);
        if (!refusal.reason) {
            reasoner_commit(&chooser.situation, &decision);
            return refusal;
        }
        if (!first.reason)
            first = refusal;
        list_push_in(&actors->tick->scratch, &attempts.failed, (void *)bid->progress.arrival);
        bid->progress.arrival = NULL;
    }
}

static struct refusal send_to_zone(struct actors *actors, struct scene *scene, struct bid *bid,
                                   struct draft *draft)
{
    const struct delivery *own = entry_find(&actors->rules->deliveries, bid->zone.delivery);
    const struct delivery *ways[] = {own ? own : &plain_offscreen, &plain_in_place};
    struct refusal refusal = npc_cap_check(actors, bid);
    if (refusal.reason)
        return refusal;
    for (int outside = 0; outside <= (bid->zone.kind == ZONE_WITHIN); outside++) {
        for (size_t i = 0; i < (own ? 1 : COUNT_OF(ways)); i++) {
            struct place place;
            refusal = place_in_zone(actors, scene, bid, draft, ways[i], outside, &place);
            if (!refusal.reason)
                return spawn(actors, scene, bid, draft, ways[i], &place);
        }
    }
    return refusal;
}

struct refusal delivery_send(struct actors *actors, struct scene *scene, struct bid *bid,
                             struct draft *draft)
{
    if (bid->zone.kind != ZONE_PLAYER && !bid->delivery)
        return send_to_zone(actors, scene, bid, draft);
    const struct choice *choice = bid_deliveries(actors->rules, bid);
    return choice ? send_by_choice(actors, scene, bid, draft, choice)
                  : send_by(actors, scene, bid, draft, &plain_offscreen);
}
