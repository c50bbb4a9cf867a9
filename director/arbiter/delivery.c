#include "director/arbiter/delivery.h"

#include "director/arbiter/npc_cap.h"
#include "director/model/commands.h"

/* Even what the players see coming does not land on top of them. */
static const double ARMS_LENGTH_M = 3;

/*
 * A wave is laid out from near to far, each squad within this share of the ring. Left to chance, it
 * would sometimes arrive all at once, and its cost could not be foreseen.
 */
static const double SQUAD_DEPTH = 0.25;

static const char *const kind_words[] = {"offscreen", "in_place",  "drive_in", "drop",
                                         "portal",    "transform", NULL};

static void check_delivery(const void *section, const struct rules *rules,
                           struct findings *findings)
{
    const struct delivery *delivery = section;
    if (delivery->kind == DELIVERY_PORTAL && !delivery->portal)
        findings_error(findings, &delivery->entry, NULL, "needs portal, the archetype that emits");
    if (delivery->kind == DELIVERY_TRANSFORM && !delivery->from.count)
        findings_error(findings, &delivery->entry, NULL,
                       "needs from, the archetypes that can turn");
    if (delivery->distance_m.high > rules->placement.despawn_distance_m &&
        findings_trust(findings, &rules->placement.entry, "despawn_distance_m"))
        findings_warn(findings, &delivery->entry, "distance_m",
                      "reaches past placement.despawn_distance_m, where NPCs are removed");
}

#define OWNER struct delivery
static const struct key delivery_keys[] = {
    WORD("kind", kind, kind_words, "in_place",
         "What the game acts out. A drive_in keeps to the map's roads."),
    WORD("view", view, view_words, "any", "Whether the place must be out of view, or in it."),
    SPAN("distance_m", distance_m, 0, FAR_M, "0",
         "How far from the player; 0 for the distances in placement."),
    NUMBER("lead_s", lead_s, 0, 60, 0, "Aims at where the player will be after this time."),
    LIST_OF("prefer", prefer, consideration_schema, "Weighs its places, besides placement.prefer."),
    KEY("portal", portal, KEY_NAME, "For a portal: its own archetype. It emits until it is killed.",
        .refers = "archetypes"),
    SPAN("emit_every_s", emit_every_s, 0.1, DAY_S, "[3, 5]",
         "For a portal: the time between NPCs."),
    NUMBER("emit_radius_m", emit_radius_m, 0.5, 1000, 4,
           "For a portal: how far from it they appear."),
    KEY("from", from, KEY_NAME, "For a transform: the archetypes that may be turned.",
        .shape = SHAPE_LIST, .refers = "archetypes"),
    MIXIN(option, option_schema),
    {0},
};
const struct schema delivery_schema = {
    .size = sizeof(OWNER), .keys = delivery_keys, .extendable = true, .check = check_delivery};
#undef OWNER

static const struct delivery plain_offscreen = {.entry = {"offscreen", "placement"}};
static const struct delivery plain_in_place = {
    .entry = {"in_place", "placement"}, .kind = DELIVERY_IN_PLACE, .view = VIEW_ANY};

static struct place_request request_for(struct world *world, struct bid *bid,
                                        const struct draft *draft, const struct delivery *delivery)
{
    return (struct place_request){
        .situation = {.world = world,
                      .group = bid->group,
                      .player = draft->player,
                      .factors = bid->spawned ? NULL : &bid->factors},
        .center = bid->zone.center,
        .inner_m = bid->zone.inner_m,
        .outer_m = bid->zone.outer_m,
        .keep_m = bid->zone.may_be_near ? ARMS_LENGTH_M : world->rules->placement.min_distance_m,
        .view = delivery->view,
        .prefer = {&delivery->prefer, bid->prefer},
    };
}

static void keep_squad_together(const struct world *world, const struct bid *bid,
                                struct place_request *request)
{
    if (bid->kind == BID_ATTACK && bid->has_place &&
        bid->spawned % world->rules->placement.squad_size != 0)
        request->beside = &bid->last_place;
}

static struct refusal place_about_player(struct world *world, struct bid *bid,
                                         const struct draft *draft, const struct delivery *delivery,
                                         struct place *place)
{
    const struct placement *placement = &world->rules->placement;
    const struct player *player = draft->player;
    struct place_request request = request_for(world, bid, draft, delivery);
    request.center = player->location;
    if (delivery->lead_s > 0) {
        struct vec ahead =
            vec_add(player->location.pos, vec_scale(player->velocity, delivery->lead_s));
        request.center = nav_locate_beside(&world->graph, ahead, &player->location);
        if (nav_route_m(&world->graph, &player->location, &request.center) >= NO_BOUND)
            request.center = player->location;
    }
    bool own_distances = delivery->distance_m.high > 0;
    request.inner_m = own_distances ? delivery->distance_m.low : placement->min_distance_m;
    request.outer_m = own_distances ? delivery->distance_m.high : placement->max_distance_m;
    request.keep_m = lesser(request.keep_m, request.inner_m);
    if (bid->paced && bid->threat_asked > 0) {
        double sent_share = lesser(1, bid->cost_given / bid->threat_asked);
        request.depth.low = sent_share * (1 - SQUAD_DEPTH);
        request.depth.high = request.depth.low + SQUAD_DEPTH;
    }
    request.on_road = delivery->kind == DELIVERY_DRIVE_IN;
    keep_squad_together(world, bid, &request);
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

static struct refusal place_in_zone(struct world *world, struct bid *bid, const struct draft *draft,
                                    const struct delivery *delivery, bool outside,
                                    struct place *place)
{
    const struct placement *placement = &world->rules->placement;
    struct place_request request = request_for(world, bid, draft, delivery);
    if (bid->zone.kind == ZONE_POSTS)
        return place_at_post(&request, bid, place);
    if (outside) {
        request.inner_m = request.outer_m;
        request.outer_m += placement->max_distance_m;
    }
    keep_squad_together(world, bid, &request);
    return placement_find(&request, place);
}

static void make_portal(const struct world *world, const struct bid *bid, struct npc *npc,
                        const struct delivery *delivery)
{
    struct emitter *emitter = list_add(&npc->emitters, sizeof *emitter);
    TEXT_SET(emitter->roster, bid->roster->entry.path);
    TEXT_SET(emitter->delivery, delivery->entry.name);
    emitter->next_s = world->clock_s + delivery->emit_every_s.low;
    npc->stays = true;
}

static struct refusal spawn(struct world *world, struct bid *bid, struct draft *draft,
                            const struct delivery *delivery, const struct place *place)
{
    draft->npc.location = place->location;
    struct refusal refusal = census_check(world, &draft->npc);
    if (refusal.reason)
        return refusal;
    roster_name(world, bid);
    draft->npc.origin = bid->claim;
    if (bid->kind == BID_ATTACK || bid->kind == BID_ERRAND)
        draft->npc.mission = bid->claim;
    struct npc *npc = ledger_reserve(world, &draft->npc);
    command_spawn(world, npc, place, delivery->entry.name, kind_words[delivery->kind]);
    if (delivery->kind == DELIVERY_PORTAL && bid->zone.kind == ZONE_PLAYER) {
        make_portal(world, bid, npc, delivery);
        bid->closed = true; /* the rest come through it */
    } else if (bid->order.name != ORDER_NONE) {
        command_order(npc, bid->order);
    } else if (bid->order.style[0] && npc->sent_player) {
        command_order(npc, order_on(ORDER_ENGAGE, npc->sent_player, bid->order.style));
    } else if (bid->zone.kind == ZONE_WITHIN &&
               !vec_within(place->location.pos, bid->zone.center.pos, bid->zone.outer_m)) {
        command_order(npc, order_at(ORDER_HOLD, bid->zone.center.pos, NULL));
    }
    census_add(world, npc);
    bid->last_place = *place;
    bid->has_place = true;
    return refusal;
}

static struct npc *find_host(struct world *world, const struct draft *draft,
                             const struct delivery *delivery)
{
    struct npc *host = NULL;
    double nearest_m = delivery->distance_m.high > 0 ? delivery->distance_m.high
                                                     : world->rules->placement.max_distance_m;
    FOR_EACH (struct npc, npc, &world->active) {
        if (npc->presence != NPC_ALIVE || npc->scripted || npc->posted || npc->exempt ||
            npc->becoming[0] || npc->despawned_s > 0 || npc->archetype == draft->npc.archetype ||
            !names_have(&delivery->from, npc->archetype_name))
            continue;
        double distance_m = nav_route_m(&world->graph, &draft->player->location, &npc->location);
        if (distance_m <= nearest_m && distance_m >= delivery->distance_m.low) {
            host = npc;
            nearest_m = distance_m;
        }
    }
    return host;
}

static struct refusal transform(struct world *world, struct bid *bid, struct draft *draft,
                                const struct delivery *delivery)
{
    struct npc *host = find_host(world, draft, delivery);
    if (!host)
        return (struct refusal){"starved", delivery->entry.path, "nobody near can be transformed"};
    /* Until the game reports the change, the host counts as an attacker of both kinds. */
    struct npc as_is = *host;
    as_is.sent_player = draft->npc.sent_player;
    draft->npc.location = host->location;
    struct refusal refusal = census_check(world, &draft->npc);
    if (!refusal.reason && !npc_would_attack(host, draft->player) && host->archetype->threat > 0)
        refusal = census_check(world, &as_is);
    if (refusal.reason)
        return refusal;
    roster_name(world, bid);
    command_assign(host, &bid->claim, draft->npc.sent_player);
    host->expendable = false;
    host->exempt = bid->exempt;
    host->stays = bid->stays;
    command_transform(world, host, draft->npc.archetype);
    census_take(world);
    return refusal;
}

static struct refusal send_by(struct world *world, struct bid *bid, struct draft *draft,
                              const struct delivery *delivery)
{
    if (delivery->kind == DELIVERY_TRANSFORM)
        return transform(world, bid, draft, delivery);
    struct place place;
    struct refusal refusal = npc_cap_check(world, bid);
    if (!refusal.reason)
        refusal = place_about_player(world, bid, draft, delivery, &place);
    if (refusal.reason)
        return refusal;
    if (delivery->kind != DELIVERY_PORTAL)
        return spawn(world, bid, draft, delivery, &place);

    struct draft portal = {.npc = draft->npc, .player = draft->player};
    draft_become(world, &portal, delivery->portal);
    refusal = spawn(world, bid, &portal, delivery, &place);
    if (!refusal.reason)
        *draft = portal;
    return refusal;
}

bool delivery_suits(const struct delivery *delivery, bool leads_paced_bid, bool attacks)
{
    return (delivery->kind != DELIVERY_PORTAL || leads_paced_bid) &&
           (delivery->kind != DELIVERY_TRANSFORM || attacks);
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
    bool unfit = !delivery_suits(delivery, bid->paced && !bid->spawned,
                                 bid->kind == BID_ATTACK && !bid->passive);
    if (unfit || list_has(&attempts->failed, delivery))
        return (struct offer){.veto_key = delivery->entry.path};
    return (struct offer){.option = &delivery->option};
}

/* A bid keeps to one delivery while that works, and otherwise falls back on the next choice. */
static struct refusal send_by_choice(struct world *world, struct bid *bid, struct draft *draft,
                                     const struct choice *choice)
{
    struct attempts attempts = {.rules = world->rules, .bid = bid};
    struct chooser chooser = {
        {.world = world, .group = bid->group, .player = draft->player, .factors = &bid->factors},
        offer_delivery,
        &attempts};
    struct refusal first = {0};
    for (;;) {
        struct decision decision = {.made = true};
        if (!bid->arrival) {
            decision = reasoner_choose(&chooser, choice);
            bid->arrival = entry_find(&world->rules->deliveries, decision.pick);
        }
        if (!decision.made)
            return first.reason
                       ? first
                       : (struct refusal){"vetoed", decision.veto_key, "no delivery is open"};
        struct refusal refusal = send_by(world, bid, draft, bid->arrival);
        if (!refusal.reason) {
            reasoner_commit(&chooser.situation, &decision);
            return refusal;
        }
        if (!first.reason)
            first = refusal;
        list_push_in(&world->scratch, &attempts.failed, (void *)bid->arrival);
        bid->arrival = NULL;
    }
}

static struct refusal send_to_zone(struct world *world, struct bid *bid, struct draft *draft)
{
    const struct delivery *own = entry_find(&world->rules->deliveries, bid->zone.delivery);
    const struct delivery *ways[] = {own ? own : &plain_offscreen, &plain_in_place};
    struct refusal refusal = npc_cap_check(world, bid);
    if (refusal.reason)
        return refusal;
    for (int outside = 0; outside <= (bid->zone.kind == ZONE_WITHIN); outside++) {
        for (size_t i = 0; i < (own ? 1 : COUNT_OF(ways)); i++) {
            struct place place;
            refusal = place_in_zone(world, bid, draft, ways[i], outside, &place);
            if (!refusal.reason)
                return spawn(world, bid, draft, ways[i], &place);
        }
    }
    return refusal;
}

struct refusal delivery_send(struct world *world, struct bid *bid, struct draft *draft)
{
    if (bid->zone.kind != ZONE_PLAYER)
        return send_to_zone(world, bid, draft);
    const struct choice *choice = bid->delivery;
    if (!choice && bid->kind == BID_ATTACK)
        choice = world->rules->placement.delivery;
    return choice ? send_by_choice(world, bid, draft, choice)
                  : send_by(world, bid, draft, &plain_offscreen);
}
