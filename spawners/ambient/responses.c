/* Responses: those who come to a fire, a casualty, or a crime that a witness has called in. */
#include <stdlib.h>

#include "spawners/ambient/ambient.h"

enum { INCIDENTS_MAX = 64 };

static struct list *incidents_of(const struct turn *turn)
{
    return &((struct ambient_state *)turn->state)->incidents;
}

static bool is_being_answered(const struct turn *turn, const struct response *response,
                              const struct spot *spot)
{
    FOR_EACH (const struct incident, incident, incidents_of(turn))
        if (text_equal(incident->response, response->entry.name) &&
            vec_within(incident->spot.pos, spot->pos, response->same_m))
            return true;
    return incidents_of(turn)->count >= INCIDENTS_MAX;
}

static void abstain(const struct turn *turn, const struct response *response,
                    const struct player *onlooker, struct refusal why)
{
    turn_abstain(turn, onlooker ? onlooker->group : NULL, response->entry.name, why);
}

static void open_incident(const struct turn *turn, const struct response *response,
                          const struct player *onlooker, const struct spot *spot)
{
    struct world *world = turn->world;
    struct situation situation = {.world = world, .group = onlooker->group, .player = onlooker};
    struct score score = option_score(&situation, &response->option, response->entry.name);
    struct npc *witness = ambient_bystander(turn, &response->witness, spot, response->witness_m);
    if (score.weight == 0) {
        abstain(turn, response, onlooker,
                (struct refusal){"vetoed", score.veto_key, "the response is not open"});
    } else if (response->witness.count && !witness) {
        abstain(turn, response, onlooker,
                (struct refusal){"no_witness", turn_key(turn, &response->entry, "witness"),
                                 "nobody is near enough to call it in"});
    } else {
        option_ran(&situation, &response->option);
        struct incident *incident = list_add(incidents_of(turn), sizeof *incident);
        TEXT_SET(incident->response, response->entry.name);
        incident->spot = atlas_spot_beside(&world->atlas, spot->pos, &onlooker->spot);
        incident->due_s = world->clock_s + response->delay_s;
        if (witness) {
            struct order call = order_at(ORDER_USE, witness->spot.pos, "call");
            call.duration_s = response->delay_s;
            TEXT_SET(incident->witness, witness->id);
            ambient_borrow(turn, witness, ROLE_WITNESS, response->entry.name);
            act_order(witness, call);
        }
    }
}

static void hear_of_happening(const struct turn *turn, const struct news *news)
{
    const struct ambient *settings = turn->settings;
    const struct event *event = news->event;
    bool known = news->kind == NEWS_CRIME;
    FOR_EACH (const struct response, response, &settings->responses) {
        if (!text_equal(response->on ? response->on : response->entry.name, event->name))
            continue;
        known = true;
        const struct player *onlooker = ambient_onlooker_of(turn, &news->spot);
        if (!onlooker)
            abstain(turn, response, NULL,
                    (struct refusal){"too_far", "placement.despawn_distance_m",
                                     "no player is near the incident"});
        else if (event->unwitnessed || event->self_defense)
            abstain(turn, response, onlooker,
                    (struct refusal){"no_witness", response->entry.path,
                                     "the game reports it as unwitnessed, or as self-defence"});
        else if (!is_being_answered(turn, response, &news->spot))
            open_incident(turn, response, onlooker, &news->spot);
    }
    if (!known)
        turn_abstain(turn, NULL, event->name,
                     (struct refusal){"no_response", turn_key(turn, &settings->entry, "responses"),
                                      "nothing answers an incident of this name"});
}

static bool attends(const struct incident *incident, const struct npc *npc)
{
    return incident->encounter[0] && text_equal(npc->mission.encounter, incident->encounter);
}

void responses_hear(const struct turn *turn, const struct news *news)
{
    if (news->kind == NEWS_CRIME || news->kind == NEWS_INCIDENT)
        hear_of_happening(turn, news);
    if (news->kind != NEWS_KILL)
        return;
    FOR_EACH (struct incident, incident, incidents_of(turn))
        incident->lost += attends(incident, news->npc);
}

/* False if the witness did not live to finish the call. */
static bool hear_witness(const struct turn *turn, struct incident *incident)
{
    if (!incident->witness[0])
        return true;
    struct npc *witness = table_find(&turn->world->npcs, incident->witness);
    if (!witness || witness->presence != NPC_ALIVE)
        return false;
    if (turn->world->clock_s >= incident->due_s) {
        if (claim_is(&witness->mission, turn->name, ROLE_WITNESS, NULL))
            act_release(turn->world, witness);
        incident->witness[0] = '\0';
    }
    return true;
}

static void bid_for(const struct turn *turn, const struct response *response,
                    struct incident *incident)
{
    struct world *world = turn->world;
    const struct entry *entry = &response->entry;
    const struct player *onlooker = ambient_onlooker_of(turn, &incident->spot);
    int missing = response->count - incident->lost;
    FOR_EACH (const struct npc, npc, &world->active)
        missing -= attends(incident, npc);
    if (!onlooker || missing <= 0)
        return;
    struct bid *bid =
        turn_bid(turn, BID_ERRAND, onlooker->group, ROLE_RESPONSE, entry->name, entry->path);
    TEXT_SET(bid->claim.encounter, incident->encounter);
    bid->roster = response->roster;
    bid->count = missing;
    bid->context = incident;
    bid->order = order_at(ORDER_USE, incident->spot.pos,
                          response->order_style ? response->order_style : entry->name);
    bid->zone = (struct zone){
        .kind = ZONE_RING,
        .center = atlas_spot(&world->atlas, incident->spot.pos, incident->spot.area),
        .inner_m = response->distance_m.low,
        .outer_m = response->distance_m.high,
        .delivery = response->delivery,
    };
}

static void close_incident(const struct turn *turn, size_t index)
{
    struct incident *incident = list_take(incidents_of(turn), index);
    FOR_EACH (struct npc, npc, &turn->world->npcs) {
        if (attends(incident, npc))
            act_call_off(turn->world, npc);
        else if (text_equal(npc->id, incident->witness))
            act_release(turn->world, npc);
    }
    free(incident);
}

static void tell(const struct turn *turn, const struct response *response,
                 const struct incident *incident, const char *reason, const char *key,
                 const char *message)
{
    abstain(turn, response, ambient_onlooker_of(turn, &incident->spot),
            (struct refusal){reason, turn_key(turn, &response->entry, key), message});
}

void responses_bid(const struct turn *turn)
{
    const struct ambient *settings = turn->settings;
    for (size_t i = incidents_of(turn)->count; i-- > 0;) {
        struct incident *incident = incidents_of(turn)->items[i];
        const struct response *response = entry_find(&settings->responses, incident->response);
        double age_s = turn->world->clock_s - incident->due_s;
        bool silenced = response && !hear_witness(turn, incident);
        if (silenced)
            tell(turn, response, incident, "no_witness", "witness",
                 "the witness did not finish the call");
        if (!response || silenced || age_s > response->stay_s)
            close_incident(turn, i);
        else if (age_s < 0)
            tell(turn, response, incident, "delay", "delay_s", "they are not due yet");
        else if (age_s <= response->give_up_s)
            bid_for(turn, response, incident);
    }
}

void responses_settle(const struct bid *bid)
{
    struct incident *incident = bid->context;
    TEXT_SET(incident->encounter, bid->claim.encounter);
}
