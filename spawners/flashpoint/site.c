/* What the steps of a site share. */
#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/model/travel.h"
#include "director/staging/venue.h"
#include "spawners/flashpoint/flashpoint.h"

/* One who flies over a site is no visitor, unless it is awake already or they will land there. */
static bool flies_over(const struct site *site, const struct player *player)
{
    return !site->state->active && travel_is_aloft(site->rules, player) &&
           !travel_lands_near(player, site->config->pos, site->config->activate_m);
}

struct site site_for(const struct spawner *spawner, const struct site_config *config)
{
    const struct flashpoint *settings = spawner->settings;
    struct flashpoint_state *state = spawner->state;
    struct site site = {
        .spawner = spawner,
        .rules = spawner->rules,
        .tick = spawner->tick,
        .scene = spawner->scene,
        .actors = spawner->actors,
        .settings = settings,
        .config = config,
        .state = TABLE_ENSURE(&state->sites, struct site_state, name, config->entry.name),
        .visitor_m = config->activate_m * settings->release_share,
    };
    FOR_EACH_FOUND (struct player, player,
                    find_players_near(spawner->actors, config->pos, site.visitor_m)) {
        if (vec_within(player->location.pos, config->pos, site.visitor_m) &&
            location_is_in(&player->location, config->area) && !flies_over(&site, player)) {
            site.visitor = player;
            site.visitor_m = vec_distance(player->location.pos, config->pos);
        }
    }
    site.elapsed_s = group_elapsed_s(spawner->tick, site.visitor ? site.visitor->group : NULL);
    return site;
}

bool site_made(const struct site *site, const struct npc *npc, const char *role)
{
    return claim_is(&npc->origin, site->spawner->name, role, site->config->entry.name);
}

struct bid *site_bid(const struct site *site, enum bid_kind kind, const char *role, const char *key)
{
    const struct site_config *config = site->config;
    struct bid *bid =
        spawner_bid(site->spawner, kind, site->visitor->group, role, config->entry.name, key);
    bid->zone = (struct zone){
        .kind = ZONE_WITHIN,
        .center = nav_locate_beside(&site->scene->graph, config->pos, &site->visitor->location),
        .outer_m = config->radius_m,
    };
    return bid;
}

struct bid *site_bid_from_outside(const struct site *site, const char *role, const char *key,
                                  const char *delivery)
{
    struct bid *bid = site_bid(site, BID_ATTACK, role, key);
    bid->zone =
        zone_outside(site->rules, &(struct venue){bid->zone.center, site->config->radius_m});
    bid->zone.delivery = delivery;
    return bid;
}

void site_abstain(const struct site *site, const char *reason, const char *key, const char *message)
{
    if (site->visitor)
        spawner_abstain(site->spawner, site->visitor->group, site->config->entry.name,
                        (struct refusal){reason, key, message});
}

void site_cue(const struct site *site, const char *name)
{
    struct command *cue = command_cue(site->actors, name, NULL);
    TEXT_SET(cue->label, site->config->entry.name);
    cue->has_pos = true;
    cue->pos = site->config->pos;
}
