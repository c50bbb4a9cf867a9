/* The spawner itself: routes news, turns and verdicts to each site. */
#include "spawners/flashpoint/flashpoint.h"

static const struct site *site_of(const struct turn *turn, const struct claim *claim)
{
    const struct flashpoint *settings = turn->settings;
    return settings ? entry_find(&settings->sites, claim->subject) : NULL;
}

/* The state of a site that is gone is kept, so that undoing an edit loses nothing. */
static void bind(const struct turn *turn)
{
    FOR_EACH (struct npc, npc, &turn->world->npcs) {
        if (!claim_is(&npc->origin, turn->name, NULL, NULL))
            continue;
        const struct site *site = site_of(turn, &npc->origin);
        if (!site || (npc->posted && !entry_find(&site->garrison, npc->archetype_name))) {
            npc->posted = false;
            act_release(turn->world, npc);
        }
    }
}

static void observe(const struct turn *turn)
{
    FOR_EACH (const struct news, news, &turn->world->news) {
        if (news->kind != NEWS_KILL || !claim_is(&news->npc->origin, turn->name, NULL, NULL))
            continue;
        const struct site *site = site_of(turn, &news->npc->origin);
        if (!site)
            continue;
        struct post post = post_for(turn, site);
        if (post_made(&post, news->npc, ROLE_GARRISON))
            garrison_hear_of_kill(&post, news->npc);
        else if (post_made(&post, news->npc, ROLE_COUNTERATTACK))
            post.state->repelled++;
    }
}

/* A group that is near no site gets one verdict, not one for each site. */
static void explain_distance(const struct turn *turn, const struct group *group)
{
    const struct flashpoint *settings = turn->settings;
    struct vec pos = group_lead(group)->spot.pos;
    const struct site *nearest = NULL;
    FOR_EACH (const struct site, site, &settings->sites)
        if (!nearest || vec_distance(site->pos, pos) < vec_distance(nearest->pos, pos))
            nearest = site;
    if (nearest && vec_within(nearest->pos, pos, nearest->activate_m) &&
        !spot_is_in(&group_lead(group)->spot, nearest->area))
        turn_abstain(turn, group, nearest->entry.name,
                     (struct refusal){"too_far", turn_key(turn, &nearest->entry, "area"),
                                      "the player is near, but in another area"});
    else if (nearest)
        turn_abstain(turn, group, nearest->entry.name,
                     (struct refusal){"too_far", turn_key(turn, &nearest->entry, "activate_m"),
                                      "no player is near enough"});
    else
        turn_abstain(turn, group, NULL,
                     (struct refusal){"off", turn_key(turn, &settings->entry, "sites"),
                                      "the config has none"});
}

static void bid(const struct turn *turn)
{
    const struct flashpoint *settings = turn->settings;
    struct list visiting = {0};
    FOR_EACH (const struct site, site, &settings->sites) {
        struct post post = post_for(turn, site);
        if (post.visitor)
            list_push_in(&turn->world->scratch, &visiting, post.visitor->group);
        if (post.state->cleared)
            aftermath_advance(&post);
        else
            garrison_advance(&post);
    }
    FOR_EACH (const struct group, group, &turn->world->live_groups)
        if (!list_has(&visiting, group))
            explain_distance(turn, group);
}

static void settle(const struct turn *turn, const struct bid *settled)
{
    if (!bid_granted(settled))
        return;
    struct post post = post_for(turn, site_of(turn, &settled->claim));
    if (text_equal(settled->claim.role, ROLE_COUNTERATTACK))
        post.state->aftermath = AFTERMATH_FIGHTING;
    else
        garrison_settle(&post, settled);
}

const struct spawner_kind flashpoint_spawner = {
    .name = "flashpoint",
    .help = "Mans fixed sites, which stay cleared once they are won.",
    .schema = &flashpoint_schema,
    .record = &flashpoint_record,
    .bind = bind,
    .observe = observe,
    .bid = bid,
    .settle = settle,
};
