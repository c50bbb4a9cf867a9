/* The spawner itself: routes news, turns and verdicts to each site. */
#include "spawners/flashpoint/flashpoint.h"

#include "director/model/commands.h"
#include "director/model/travel.h"

static const struct site_config *config_of(const struct spawner *spawner, const struct claim *claim)
{
    const struct flashpoint *settings = spawner->settings;
    return settings ? entry_find(&settings->sites, claim->subject) : NULL;
}

static void describe(const void *settings, struct catalog *catalog, struct arena *arena)
{
    const struct flashpoint *flashpoint = settings;
    FOR_EACH (const struct site_config, config, &flashpoint->sites) {
        struct catalog_site *site = arena_take(arena, sizeof *site);
        const struct handover *handover = config->hands_over;
        *site = (struct catalog_site){&config->entry,
                                      config->pos,
                                      config->area,
                                      config->radius_m,
                                      config->activate_m,
                                      handover ? handover->region : NULL,
                                      handover ? handover->to : NULL};
        list_push_in(arena, &catalog->sites, site);
        if (config->counterattack)
            catalog_add_label(catalog, arena,
                              (struct catalog_label){.entry = {aftermath_label(config, arena),
                                                               config->counterattack->entry.path}});
    }
}

/* The state of a site that is gone is kept, so that undoing an edit loses nothing. */
static void bind(const struct spawner *spawner)
{
    if (spawner->settings)
        handovers_apply(spawner);
    FOR_EACH (struct npc, npc, &spawner->actors->npcs) {
        if (!claim_is(&npc->origin, spawner->name, NULL, NULL))
            continue;
        const struct site_config *config = config_of(spawner, &npc->origin);
        if (!config || (npc->posted && !entry_find(&config->garrison, npc->archetype_name))) {
            command_disown(spawner->actors, npc);
            command_release(spawner->actors, npc);
        }
    }
}

static void hear_of_run(const struct spawner *spawner, const struct news *news)
{
    const struct claim *claim = &news->run->claim;
    const struct site_config *config = config_of(spawner, claim);
    if (config && claim_is(claim, spawner->name, ROLE_COUNTERATTACK, NULL) &&
        run_was_ended_by_game(news, claim->encounter))
        site_for(spawner, config).state->aftermath = AFTERMATH_OVER;
}

static void observe(const struct spawner *spawner)
{
    const struct flashpoint_state *all = spawner->state;
    if (spawner->tick->skipped_s > 0)
        FOR_EACH (struct site_state, state, &all->sites)
            state->cleared_s -= state->cleared ? spawner->tick->skipped_s : 0;
    FOR_EACH (const struct news, news, &spawner->actors->news) {
        if (news->kind == NEWS_RUN)
            hear_of_run(spawner, news);
        if (news->kind != NEWS_KILL || !claim_is(&news->npc->origin, spawner->name, NULL, NULL))
            continue;
        const struct site_config *config = config_of(spawner, &news->npc->origin);
        if (!config)
            continue;
        struct site site = site_for(spawner, config);
        if (site_made(&site, news->npc, ROLE_GARRISON))
            garrison_hear_of_kill(&site, news->npc);
        else if (site_made(&site, news->npc, ROLE_COUNTERATTACK))
            site.state->repelled++;
    }
}

/* A group that is near no site gets one verdict, not one for each site. */
static void explain_distance(const struct spawner *spawner, const struct group *group)
{
    const struct flashpoint *settings = spawner->settings;
    struct vec pos = group_lead(group)->location.pos;
    const struct site_config *nearest = NULL;
    double nearest_m = INFINITY;
    FOR_EACH (const struct site_config, config, &settings->sites) {
        if (vec_within(config->pos, pos, nearest_m) && vec_distance(config->pos, pos) < nearest_m) {
            nearest = config;
            nearest_m = vec_distance(config->pos, pos);
        }
    }
    if (nearest && vec_within(nearest->pos, pos, nearest->activate_m) &&
        !location_is_in(&group_lead(group)->location, nearest->area))
        spawner_abstain(spawner, group, nearest->entry.name,
                        (struct refusal){"too_far", spawner_key(spawner, &nearest->entry, "area"),
                                         "the player is near, but in another area"});
    else if (nearest && vec_within(nearest->pos, pos, nearest->activate_m) &&
             travel_is_aloft(spawner->rules, group_lead(group)))
        spawner_abstain(spawner, group, nearest->entry.name,
                        travel_why_aloft(spawner->rules, group_lead(group)));
    else if (nearest)
        spawner_abstain(spawner, group, nearest->entry.name,
                        (struct refusal){"too_far",
                                         spawner_key(spawner, &nearest->entry, "activate_m"),
                                         "no player is near enough"});
    else
        spawner_abstain(spawner, group, NULL,
                        (struct refusal){"off", spawner_key(spawner, &settings->entry, "sites"),
                                         "the config has none"});
}

static void bid(const struct spawner *spawner)
{
    const struct flashpoint *settings = spawner->settings;
    struct list visiting = {0};
    FOR_EACH (const struct site_config, config, &settings->sites) {
        struct site site = site_for(spawner, config);
        struct group *group = site.visitor ? site.visitor->group : NULL;
        if (!group_is_due(spawner->tick, group))
            continue;
        if (group)
            list_push_in(&spawner->tick->scratch, &visiting, group);
        if (site.state->cleared)
            aftermath_advance(&site);
        else
            garrison_advance(&site);
    }
    FOR_EACH (const struct group, group, &spawner->actors->due_groups)
        if (!list_has(&visiting, group))
            explain_distance(spawner, group);
}

static void settle(const struct spawner *spawner, const struct bid *settled)
{
    if (!bid_granted(settled))
        return;
    struct site site = site_for(spawner, config_of(spawner, &settled->claim));
    if (text_equal(settled->claim.role, ROLE_COUNTERATTACK))
        aftermath_settle(&site, settled);
    else
        garrison_settle(&site, settled);
}

const struct spawner_kind flashpoint_spawner = {
    .name = "flashpoint",
    .help = "Places garrisons at fixed sites, which stay cleared once the players win them.",
    .schema = &flashpoint_schema,
    .record = &flashpoint_record,
    .describe = describe,
    .bind = bind,
    .observe = observe,
    .bid = bid,
    .settle = settle,
};
