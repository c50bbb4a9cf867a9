/* A site that is cleared: the counterattack, and retaking. */
#include "director/arbiter/set_piece.h"
#include "director/model/commands.h"
#include "director/model/finder.h"
#include "spawners/flashpoint/flashpoint.h"

const char *aftermath_label(const struct site_config *config, struct arena *arena)
{
    char label[NAME_SIZE];
    TEXT_FORMAT(label, "%s.%s", config->entry.name, ROLE_COUNTERATTACK);
    return arena_text(arena, label);
}

static void retake(const struct site *site)
{
    struct list runs =
        lookup_list(find_runs_of(site->actors, site->config->entry.name), &site->tick->scratch);
    for (size_t i = runs.count; i-- > 0;)
        if (claim_is(&((struct run *)runs.items[i])->claim, site->spawner->name, NULL,
                     site->config->entry.name))
            run_end(site->actors, runs.items[i], OUTCOME_LOST);
    FOR_EACH_FOUND (struct npc, npc, find_npcs_of(site->actors, site->config->entry.name))
        if (site_made(site, npc, ROLE_COUNTERATTACK))
            command_release(site->actors, npc);
    struct site_state fresh = {0};
    TEXT_SET(fresh.name, site->state->name);
    record_clear(&site_record, site->state);
    *site->state = fresh;
    site_cue(site, "flashpoint_retaken");
    handovers_announce(site);
}

/* Who comes is drawn later, so it is sized as if the roster's archetypes came in equal numbers. */
static int scaled_count(const struct site *site, const struct counterattack *counterattack)
{
    struct arena *scratch = &site->tick->scratch;
    struct list names = {0};
    choice_picks(counterattack->roster, scratch, &names);
    struct list members = {0};
    FOR_EACH (const char, name, &names) {
        struct head_count *heads = arena_take(scratch, sizeof *heads);
        *heads = (struct head_count){
            name, (counterattack->count + (int)(names.count - name_index) - 1) / (int)names.count};
        list_push_in(scratch, &members, heads);
    }
    struct set_piece piece = {counterattack->scales, &members, .later = false};
    return set_piece_count(
        counterattack->count,
        set_piece_factor(site->actors, site->scene, site->visitor->group, &piece), true);
}

static void launch(const struct site *site, const struct counterattack *counterattack)
{
    if (!site->visitor) {
        if (counterattack->retakes)
            retake(site);
        return;
    }
    struct bid *bid = site_bid_from_outside(site, ROLE_COUNTERATTACK, counterattack->entry.path,
                                            counterattack->delivery);
    bid->label = aftermath_label(site->config, &site->tick->scratch);
    bid->roster = counterattack->roster;
    bid->count = scaled_count(site, counterattack);
    bid->stays = true;
    bid->order = order_at(ORDER_HOLD, site->config->pos, NULL);
}

void aftermath_settle(const struct site *site, const struct bid *bid)
{
    site->state->aftermath = AFTERMATH_FIGHTING;
    run_of_bid(bid, (struct billing){.kind = RUN_TASK, .place = &bid->zone.center});
}

static void follow(const struct site *site, const struct counterattack *counterattack)
{
    struct site_state *state = site->state;
    int standing = 0;
    bool inside = false;
    FOR_EACH_FOUND (const struct npc, npc, find_active_of(site->actors, site->config->entry.name)) {
        if (!site_made(site, npc, ROLE_COUNTERATTACK) || npc->dismissed)
            continue;
        standing++;
        inside =
            inside || (npc->presence == NPC_ALIVE &&
                       vec_within(npc->location.pos, site->config->pos, site->config->radius_m));
    }
    bool defended = site->visitor && site->visitor->life == LIFE_ALIVE &&
                    site->visitor_m <= site->config->radius_m;
    bool holds = !site->visitor || (inside && !defended);
    state->held_s = holds ? state->held_s + site->elapsed_s : 0;

    if (standing == 0 && (site->visitor || !counterattack->retakes))
        state->aftermath = state->repelled > 0 ? AFTERMATH_OVER : AFTERMATH_DUE;
    else if (counterattack->retakes && state->held_s > counterattack->hold_s)
        retake(site);
}

void aftermath_advance(const struct site *site)
{
    const struct site_config *config = site->config;
    const struct counterattack *counterattack = config->counterattack;
    double since_s = site->tick->clock_s - site->state->cleared_s;
    enum aftermath aftermath = site->state->aftermath;
    if (config->retake_after_s > 0 && since_s >= config->retake_after_s && !site->visitor)
        retake(site);
    else if (counterattack && aftermath == AFTERMATH_DUE && since_s >= counterattack->after_s)
        launch(site, counterattack);
    else if (counterattack && aftermath == AFTERMATH_DUE)
        site_abstain(site, "cleared", spawner_key(site->spawner, &counterattack->entry, "after_s"),
                     "the site has been cleared, and the counterattack is not due yet");
    else if (counterattack && aftermath == AFTERMATH_FIGHTING)
        follow(site, counterattack);
    else
        site_abstain(site, "cleared", spawner_key(site->spawner, &config->entry, "retake_after_s"),
                     "the site has been cleared");
}
