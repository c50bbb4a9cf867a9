#include "sim/encounters.h"

#include "json/json_out.h"
#include "sim/sim.h"

static const double MET_M = 40;
/* The party turns aside for what lies this near, and stays for this long. */
static const double CURIOUS_M = 250, VISIT_S = 10;
/* It waits this long for raiders, past their warning. */
static const double VIGIL_S = 180;

struct sim_run *sim_run_of(struct sim *sim, const char *encounter)
{
    if (!encounter[0])
        return NULL;
    for (size_t i = sim->runs.count; i-- > 0;)
        if (text_equal(((struct sim_run *)sim->runs.items[i])->encounter, encounter))
            return sim->runs.items[i];
    struct sim_run *run = arena_take(&sim->lasting, sizeof *run);
    TEXT_SET(run->encounter, encounter);
    list_push_in(&sim->lasting, &sim->runs, run);
    return run;
}

static enum venue_use use_of(const struct sim *sim, const char *label)
{
    FOR_EACH (const struct catalog_encounter, encounter, &sim->rules->catalog.encounters)
        if (text_equal(encounter->name, label))
            return encounter->venue;
    return VENUE_NONE;
}

static void answer_raid(struct sim *sim, const struct command *cue)
{
    if (use_of(sim, cue->label) == VENUE_RAIDED && !text_equal(sim->trip.errand, cue->label) &&
        rng_unit(&sim->rng) < sim->setup.style->defend_share)
        sim_trip_divert(sim, cue, TRAVEL_RUNNING, cue->value + VIGIL_S);
}

static void answer_scene(struct sim *sim, const struct command *cue)
{
    const struct trip *trip = &sim->trip;
    if (use_of(sim, cue->label) == VENUE_SCENE && trip->travel == TRAVEL_ON_FOOT && !trip->site &&
        !trip->errand[0] && vec_within(cue->pos, sim->players[0].pos, CURIOUS_M) &&
        rng_unit(&sim->rng) < sim->setup.style->visit_share)
        sim_trip_divert(sim, cue, TRAVEL_ON_FOOT, VISIT_S);
}

void sim_encounters_hear(struct sim *sim, const struct command *cue)
{
    bool began = text_equal(cue->name, "encounter_began");
    bool ended = text_equal(cue->name, "encounter_ended");
    struct sim_run *run = began || ended ? sim_run_of(sim, cue->encounter) : NULL;
    if (text_equal(cue->name, "encounter_incoming")) {
        answer_raid(sim, cue);
    } else if (run && began) {
        TEXT_SET(run->label, cue->label);
        run->began_s = sim->time_s;
        answer_scene(sim, cue);
    } else if (run) {
        TEXT_SET(run->outcome, cue->outcome);
        run->ended_s = sim->time_s;
        if (text_equal(sim->trip.errand, cue->label))
            sim->trip.ends_s = sim->time_s;
    }
}

void sim_encounters_step(struct sim *sim)
{
    FOR_EACH (const struct sim_npc, npc, &sim->npcs)
        for (int i = 0; npc->run && !npc->run->met && i < sim->setup.players; i++)
            npc->run->met = vec_within(npc->pos, sim->players[i].pos, MET_M);
}

void run_list_append(json_t *runs, const struct sim *sim)
{
    FOR_EACH (const struct sim_run, run, &sim->runs) {
        if (!run->label[0])
            continue; /* waves and garrisons have an id too */
        json_t *out = json_object();
        json_put_number(out, "seed", (double)sim->setup.seed);
        json_put_text(out, "label", run->label);
        json_put_number(out, "begin_s", run->began_s);
        json_put_number(out, "length_s",
                        (run->outcome[0] ? run->ended_s : sim->time_s) - run->began_s);
        json_put(out, "met", json_boolean(run->met));
        json_put_given(out, "outcome", run->outcome);
        json_array_append_new(runs, out);
    }
}

static void count_one(json_t *counts, const char *name)
{
    json_put_number(counts, name, json_get_number(counts, name) + 1);
}

json_t *run_list_count(const json_t *runs, const struct list *labels)
{
    json_t *counts = json_object();
    FOR_EACH (const struct entry, label, labels)
        json_put(counts, label->name, json_pack("{sisis{}}", "runs", 0, "met", 0, "outcomes"));
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        json_t *count = json_object_get(counts, json_get_text(run, "label"));
        count_one(count, "runs");
        if (json_is_true(json_object_get(run, "met")))
            count_one(count, "met");
        if (json_object_get(run, "outcome"))
            count_one(json_object_get(count, "outcomes"), json_get_text(run, "outcome"));
    }
    return counts;
}
