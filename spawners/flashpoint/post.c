/* What the steps of a site share. */
#include "spawners/flashpoint/flashpoint.h"

struct post post_for(const struct turn *turn, const struct site *site)
{
    const struct flashpoint *settings = turn->settings;
    struct flashpoint_state *state = turn->state;
    struct post post = {
        .turn = turn,
        .world = turn->world,
        .settings = settings,
        .site = site,
        .state = TABLE_ENSURE(&state->sites, struct site_state, name, site->entry.name),
        .visitor_m = site->activate_m * settings->release_share,
    };
    FOR_EACH (struct player, player, &turn->world->present) {
        if (vec_within(player->spot.pos, site->pos, post.visitor_m) &&
            spot_is_in(&player->spot, site->area)) {
            post.visitor = player;
            post.visitor_m = vec_distance(player->spot.pos, site->pos);
        }
    }
    return post;
}

bool post_made(const struct post *post, const struct npc *npc, const char *role)
{
    return claim_is(&npc->origin, post->turn->name, role, post->site->entry.name);
}

struct bid *post_bid(const struct post *post, enum bid_class class, const char *role,
                     const char *key)
{
    const struct site *site = post->site;
    struct bid *bid =
        turn_bid(post->turn, class, post->visitor->group, role, site->entry.name, key);
    bid->zone = (struct zone){
        .kind = ZONE_WITHIN,
        .center = atlas_spot_beside(&post->world->atlas, site->pos, &post->visitor->spot),
        .outer_m = site->radius_m,
    };
    return bid;
}

struct bid *post_bid_from_outside(const struct post *post, const char *role, const char *key,
                                  const char *delivery)
{
    const struct placement *placement = &post->world->rules->placement;
    struct bid *bid = post_bid(post, BID_ATTACK, role, key);
    bid->zone.kind = ZONE_RING;
    bid->zone.inner_m = post->site->radius_m + placement->radius_m + 1;
    bid->zone.outer_m =
        bid->zone.inner_m + placement->max_distance_m / 2 + placement->min_distance_m;
    bid->zone.delivery = delivery;
    return bid;
}

void post_abstain(const struct post *post, const char *reason, const char *key, const char *message)
{
    if (post->visitor)
        turn_abstain(post->turn, post->visitor->group, post->site->entry.name,
                     (struct refusal){reason, key, message});
}

void post_cue(const struct post *post, const char *name)
{
    struct command *cue = act_cue(post->world, name, NULL);
    TEXT_SET(cue->label, post->site->entry.name);
    cue->has_pos = true;
    cue->pos = post->site->pos;
}
