/* Regions that change hands for as long as a site stays cleared. */
#include "director/model/commands.h"
#include "director/model/turf.h"
#include "spawners/flashpoint/flashpoint.h"

void handovers_apply(const struct spawner *spawner)
{
    const struct flashpoint *settings = spawner->settings;
    const struct flashpoint_state *all = spawner->state;
    turf_reset(spawner->actors);
    FOR_EACH (const struct site_state, state, &all->sites) {
        const struct site_config *config = entry_find(&settings->sites, state->name);
        if (state->cleared && config && config->hands_over)
            turf_hand_over(spawner->actors, config->hands_over->region, config->hands_over->to,
                           state->cleared_s);
    }
}

void handovers_announce(const struct site *site)
{
    const struct handover *handover = site->config->hands_over;
    if (!handover)
        return;
    const char *before = turf_owner_of(site->actors, handover->region);
    handovers_apply(site->spawner);
    const char *owner = turf_owner_of(site->actors, handover->region);
    if (text_equal(owner, before))
        return;
    struct command *cue = command_cue(site->actors, "turf_changed", NULL);
    TEXT_SET(cue->label, handover->region);
    TEXT_SET(cue->faction, owner);
    cue->has_pos = true;
    cue->pos = site->config->pos;
}
