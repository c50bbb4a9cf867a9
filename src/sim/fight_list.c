#include "sim/fight_list.h"

#include "json/json_out.h"

/* Those whom one encounter sends this close together are one batch. */
static const double BATCH_S = 2;

static void add_count(json_t *counts, const char *name, double more)
{
    json_put_number(counts, name, json_get_number(counts, name) + more);
}

/* The batches stay in the order in which they were sent. */
static json_t *batch_of(json_t *batches, const struct origin *origin)
{
    size_t place = 0;
    for (size_t i = 0; i < json_array_size(batches); i++) {
        json_t *batch = json_array_get(batches, i);
        double after_s = origin->sent_s - json_get_number(batch, "sent_s");
        if (fabs(after_s) < BATCH_S &&
            text_equal(json_get_text(batch, "spawner"), origin->spawner) &&
            text_equal(json_get_text(batch, "encounter"), origin->encounter))
            return batch;
        place += after_s >= 0;
    }
    json_t *batch = json_pack("{sososos{}}", "sent_s", json_rounded(origin->sent_s), "spawner",
                              json_text(origin->spawner), "encounter", json_text(origin->encounter),
                              "archetypes");
    json_array_insert_new(batches, place, batch);
    return batch;
}

static json_t *write_batches(const struct chronicle *chronicle, size_t fight)
{
    json_t *batches = json_array();
    FOR_EACH (const struct fighter, fighter, &chronicle->fighters) {
        if (fighter->fight != fight)
            continue;
        json_t *batch = batch_of(batches, &fighter->origin);
        add_count(json_object_get(batch, "archetypes"), fighter->archetype, 1);
        add_count(batch, "threat", fighter->threat);
        if (fighter->strength != 1)
            json_put_number(batch, "strength", fighter->strength);
    }
    return batches;
}

void fight_list_append(json_t *fights, const struct sim *sim)
{
    FOR_EACH (const struct judged_fight, fight, &sim->chronicle.judge.fights) {
        json_t *out = json_object();
        json_put_number(out, "seed", (double)sim->setup.seed);
        json_put_text(out, "style", sim->setup.style->entry.name);
        json_put_number(out, "begin_s", fight->begin_s);
        json_put_number(out, "length_s", fight->end_s - fight->begin_s);
        json_put_number(out, "wanted", fight->wanted_peak);
        json_put_number(out, "peak", fight->peak);
        json_put_text(out, "outcome", fight_outcome_words[judge_outcome(fight)]);
        json_put(out, "batches", write_batches(&sim->chronicle, fight_index));
        json_array_append_new(fights, out);
    }
}

static void count_fight(const json_t *batches, json_t *encounters, json_t *archetypes)
{
    json_t *seen = json_object();
    for (size_t i = 0; i < json_array_size(batches); i++) {
        const json_t *batch = json_array_get(batches, i);
        const char *encounter = json_get_text(batch, "encounter");
        if (!json_object_get(seen, encounter))
            add_count(encounters, encounter, 1);
        json_put(seen, encounter, json_true());
        const char *name;
        json_t *count;
        json_object_foreach (json_object_get(batch, "archetypes"), name, count)
            add_count(archetypes, name, json_number_value(count));
    }
    json_decref(seen);
}

void fight_list_count(const json_t *fights, json_t *encounters, json_t *archetypes)
{
    for (size_t i = 0; i < json_array_size(fights); i++)
        count_fight(json_object_get(json_array_get(fights, i), "batches"), encounters, archetypes);
}
