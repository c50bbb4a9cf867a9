/* Responses: those who come to a fire, a casualty, or a crime that a witness has called in. */
#include <stdlib.h>

#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/model/situation.h"
#include "spawners/ambient/ambient.h"

enum { INCIDENTS_MAX = 64 };

static struct list *incidents_of(const struct spawner *spawner)
{
    return &((struct ambient_state *)spawner->state)->incidents;
}

static bool is_being_answered(const struct spawner *spawner, const struct response *response,
                              const struct location *location)
{
    FOR_EACH (const struct incident, incident, incidents_of(spawner))
        if (text_equal(incident->response, response->entry.name) &&
            vec_within(incident->location.pos, location->pos, response->same_m))
            return true;
    return incidents_of(spawner)->count >= INCIDENTS_MAX;
}

static void abstain(const struct spawner *spawner, const struct response *response,
                    const struct player *onlooker, struct refusal why)
{
    spawner_abstain(spawner, onlooker ? onlooker->group : NULL, response->entry.name, why);
}

static void open_incident(const struct spawner *spawner, const struct response *response,
                          const struct player *onlooker, const struct location *location)
{
    struct situation situation =
        situation_of(spawner->actors, spawner->scene, onlooker->group, onlooker);
    struct score score = option_score(&situation, &response->option, response->entry.name);
    struct npc *witness =
        ambient_bystander(spawner, &response->witness, location, response->witness_m);
    if (score.weight == 0) {
        abstain(spawner, response, onlooker,
                (struct refusal){"vetoed", score.veto_key, "the response is not open"});
    } else if (response->witness.count && !witness) {
        abstain(spawner, response, onlooker,
                (struct refusal){"no_witness", spawner_key(spawner, &response->entry, "witness"),
                                 "nobody is near enough to call it in"});
    } else {
        option_ran(&situation, &response->option);
        struct incident *incident = list_add(incidents_of(spawner), sizeof *incident);
        TEXT_SET(incident->response, response->entry.name);
        incident->location =
            nav_locate_beside(&spawner->scene->graph, location->pos, &onlooker->location);
        incident->due_s = spawner->tick->clock_s + response->delay_s;
        if (witness) {
            struct order call = order_at(ORDER_USE, witness->location.pos, "call");
            call.duration_s = response->delay_s;
            TEXT_SET(incident->witness, witness->id);
            ambient_borrow(spawner, witness, ROLE_WITNESS, response->entry.name);
            command_order(witness, call);
        }
    }
}

static void hear_of_happening(const struct spawner *spawner, const struct news *news)
{
    const struct ambient *settings = spawner->settings;
    const struct event *event = news->event;
    bool known = news->kind == NEWS_CRIME;
    FOR_EACH (const struct response, response, &settings->responses) {
        if (!text_equal(response->on ? response->on : response->entry.name, event->name))
            continue;
        known = true;
        const struct player *onlooker = ambient_onlooker_of(spawner, &news->location);
        if (!onlooker)
            abstain(spawner, response, NULL,
                    (struct refusal){"too_far", "placement.despawn_distance_m",
                                     "no player is near the incident"});
        else if (event->unwitnessed || event->self_defense)
            abstain(spawner, response, onlooker,
                    (struct refusal){"no_witness", response->entry.path,
                                     "the game reports it as unwitnessed, or as self-defence"});
        else if (!is_being_answered(spawner, response, &news->location))
            open_incident(spawner, response, onlooker, &news->location);
    }
    if (!known)
        spawner_abstain(spawner, NULL, event->name,
                        (struct refusal){"no_response",
                                         spawner_key(spawner, &settings->entry, "responses"),
                                         "nothing answers an incident of this name"});
}

static bool attends(const struct incident *incident, const struct npc *npc)
{
    return incident->encounter[0] && text_equal(npc->mission.encounter, incident->encounter);
}

static void close_incident(const struct spawner *spawner, size_t index)
{
    struct incident *incident = list_take(incidents_of(spawner), index);
    struct run *run = find_run(spawner->actors, incident->encounter);
    if (run)
        run_end(spawner->actors, run, OUTCOME_LEFT);
    struct npc *witness = table_find(&spawner->actors->npcs, incident->witness);
    if (witness && !attends(incident, witness))
        command_release(spawner->actors, witness);
    FOR_EACH_FOUND (struct npc, npc, find_npcs_of(spawner->actors, incident->encounter))
        if (attends(incident, npc))
            command_call_off(spawner->actors, npc);
    free(incident);
}

void responses_hear(const struct spawner *spawner, const struct news *news)
{
    for (size_t i = incidents_of(spawner)->count; news->kind == NEWS_RUN && i-- > 0;)
        if (run_was_ended_by_game(news,
                                  ((struct incident *)incidents_of(spawner)->items[i])->encounter))
            close_incident(spawner, i);
    if (news->kind == NEWS_CRIME || news->kind == NEWS_INCIDENT)
        hear_of_happening(spawner, news);
    if (news->kind != NEWS_KILL)
        return;
    FOR_EACH (struct incident, incident, incidents_of(spawner))
        incident->lost += attends(incident, news->npc);
}

/* False if the witness did not live to finish the call. */
static bool hear_witness(const struct spawner *spawner, struct incident *incident)
{
    if (!incident->witness[0])
        return true;
    struct npc *witness = table_find(&spawner->actors->npcs, incident->witness);
    if (!witness || witness->presence != NPC_ALIVE)
        return false;
    if (spawner->tick->clock_s >= incident->due_s) {
        if (claim_is(&witness->mission, spawner->name, ROLE_WITNESS, NULL))
            command_release(spawner->actors, witness);
        incident->witness[0] = '\0';
    }
    return true;
}

static void bid_for(const struct spawner *spawner, const struct response *response,
                    struct incident *incident)
{
    const struct entry *entry = &response->entry;
    const struct player *onlooker = ambient_onlooker_of(spawner, &incident->location);
    int missing = response->count - incident->lost;
    FOR_EACH_FOUND (const struct npc, npc, find_active_of(spawner->actors, incident->encounter))
        missing -= attends(incident, npc);
    if (!onlooker || missing <= 0)
        return;
    struct bid *bid =
        spawner_bid(spawner, BID_ERRAND, onlooker->group, ROLE_RESPONSE, entry->name, entry->path);
    TEXT_SET(bid->claim.encounter, incident->encounter);
    bid->label = entry->name;
    bid->roster = response->roster;
    bid->count = missing;
    bid->context = incident;
    bid->order = order_at(ORDER_USE, incident->location.pos,
                          response->order_style ? response->order_style : entry->name);
    bid->zone = (struct zone){
        .kind = ZONE_RING,
        .center =
            nav_locate(&spawner->scene->graph, incident->location.pos, incident->location.area),
        .inner_m = response->distance_m.low,
        .outer_m = response->distance_m.high,
        .delivery = response->delivery,
    };
}

static void tell(const struct spawner *spawner, const struct response *response,
                 const struct incident *incident, const char *reason, const char *key,
                 const char *message)
{
    abstain(spawner, response, ambient_onlooker_of(spawner, &incident->location),
            (struct refusal){reason, spawner_key(spawner, &response->entry, key), message});
}

void responses_bid(const struct spawner *spawner)
{
    const struct ambient *settings = spawner->settings;
    for (size_t i = incidents_of(spawner)->count; i-- > 0;) {
        struct incident *incident = incidents_of(spawner)->items[i];
        const struct player *onlooker = ambient_onlooker_of(spawner, &incident->location);
        if (!group_is_due(spawner->tick, onlooker ? onlooker->group : NULL))
            continue;
        const struct response *response = entry_find(&settings->responses, incident->response);
        double age_s = spawner->tick->clock_s - incident->due_s;
        bool silenced = response && !hear_witness(spawner, incident);
        if (silenced)
            tell(spawner, response, incident, "no_witness", "witness",
                 "the witness did not finish the call");
        if (!response || silenced || age_s > response->stay_s)
            close_incident(spawner, i);
        else if (age_s < 0)
            tell(spawner, response, incident, "delay", "delay_s", "they are not due yet");
        else if (age_s <= response->give_up_s)
            bid_for(spawner, response, incident);
    }
}

void responses_settle(const struct bid *bid)
{
    struct incident *incident = bid->context;
    TEXT_SET(incident->encounter, bid->claim.encounter);
    run_of_bid(bid, (struct billing){.kind = RUN_TASK, .place = &incident->location});
}
