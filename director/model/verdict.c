#include "director/model/verdict.h"

#include <stdlib.h>

#include "director/base/index.h"

/* All that one decision says must be kept, or its refusals could not be folded at the next. */
enum { VERDICTS_MAX = 4096, VERDICTS_PER_PLAYER = 16 };
enum { VERDICT_TEXTS = 7, FACTOR_TEXTS = 5 };

static const double KEPT_S = 120;
/* A refusal that comes back after a pause is a new one, so that the order of events shows. */
static const double FOLD_S = 5;

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void verdict_texts(struct verdict *verdict, const char **texts[VERDICT_TEXTS])
{
    const char **own[VERDICT_TEXTS] = {&verdict->spawner,        &verdict->group,
                                       &verdict->subject,        &verdict->encounter,
                                       &verdict->outcome.reason, &verdict->outcome.key,
                                       &verdict->outcome.message};
    memcpy(texts, own, sizeof own);
}

static size_t storage_needed(struct verdict *verdict)
{
    const char **texts[VERDICT_TEXTS];
    verdict_texts(verdict, texts);
    size_t size = 0;
    for (int i = 0; i < VERDICT_TEXTS; i++)
        size += strlen(or_empty(*texts[i])) + 1;
    FOR_EACH (const struct factor, factor, &verdict->factors)
        size += sizeof(void *) + sizeof *factor + FACTOR_TEXTS + strlen(or_empty(factor->option)) +
                strlen(factor->key) + strlen(factor->input) + strlen(or_empty(factor->name)) +
                strlen(or_empty(factor->equals));
    return size;
}

static void move_text(const char **text, char **free_space)
{
    size_t size = strlen(or_empty(*text)) + 1;
    *text = memcpy(*free_space, or_empty(*text), size);
    *free_space += size;
}

/* Copies all that the verdict borrows into one block: factors, their list, then the texts. */
static void take_ownership(struct verdict *verdict)
{
    size_t size = storage_needed(verdict);
    if (size > verdict->storage_size) {
        verdict->storage = alloc_resize(verdict->storage, size);
        verdict->storage_size = size;
    }
    size_t count = verdict->factors.count;
    struct factor *factors = (void *)verdict->storage;
    void **items = (void *)(factors + count);
    char *free_space = (char *)(items + count);
    FOR_EACH (const struct factor, factor, &verdict->factors) {
        struct factor *own = items[factor_index] = &factors[factor_index];
        *own = *factor;
        move_text(&own->option, &free_space);
        move_text(&own->key, &free_space);
        move_text(&own->input, &free_space);
        move_text(&own->name, &free_space);
        move_text(&own->equals, &free_space);
    }
    verdict->factors = (struct list){.items = items, .count = count};

    const char **texts[VERDICT_TEXTS];
    verdict_texts(verdict, texts);
    for (int i = 0; i < VERDICT_TEXTS; i++)
        move_text(texts[i], &free_space);
}

static uint64_t topic_of(const struct verdict *verdict)
{
    return text_hash(or_empty(verdict->group)) * 3 + text_hash(or_empty(verdict->subject));
}

/* A repeat moves to the end, and leaves a gap in the list until that is pruned. */
static struct verdict *take_repeated(struct actors *actors, const struct verdict *verdict,
                                     uint64_t topic)
{
    if (verdict->granted)
        return NULL;
    double fold_s = FOLD_S + actors->rules->timing.decide_every_s;
    struct lookup refusals = lookup_in(&actors->verdicts, &actors->refusals);
    lookup_add_key(&refusals, topic);
    FOR_EACH_FOUND (struct verdict, kept, refusals) {
        if (actors->tick->clock_s - kept->clock_s <= fold_s &&
            text_equal(kept->outcome.reason, verdict->outcome.reason) &&
            text_equal(kept->group, or_empty(verdict->group)) &&
            text_equal(kept->outcome.key, verdict->outcome.key) &&
            text_equal(kept->subject, or_empty(verdict->subject)) &&
            text_equal(kept->spawner, verdict->spawner)) {
            actors->verdicts.items[kept->place] = NULL;
            return kept;
        }
    }
    return NULL;
}

static void file_refusal(struct actors *actors, struct verdict *verdict)
{
    if (!verdict->granted)
        index_file(&actors->refusals, index_add(&actors->refusals, verdict), verdict->topic);
}

void verdicts_add(struct actors *actors, const struct verdict *verdict)
{
    uint64_t topic = topic_of(verdict);
    struct verdict *kept = take_repeated(actors, verdict, topic);
    if (!kept) {
        kept = alloc_zeroed(sizeof *kept);
        kept->first_time_s = actors->tick->time_s;
    }
    struct verdict before = *kept;
    *kept = *verdict;
    kept->first_time_s = before.first_time_s;
    kept->recorded_s = before.recorded_s;
    kept->repeats = before.repeats + 1;
    kept->storage = before.storage;
    kept->storage_size = before.storage_size;
    kept->time_s = actors->tick->time_s;
    kept->clock_s = actors->tick->clock_s;
    kept->topic = topic;
    kept->place = actors->verdicts.count;
    take_ownership(kept);
    list_push(&actors->verdicts, kept);
    if (kept->repeats == 1)
        file_refusal(actors, kept);
    actors->has_new_verdicts = true;
}

static void verdict_free(struct verdict *verdict)
{
    free(verdict->storage);
    free(verdict);
}

void verdicts_prune(struct actors *actors)
{
    if (!actors->has_new_verdicts)
        return;
    actors->has_new_verdicts = false;
    struct list *verdicts = &actors->verdicts;
    size_t most = VERDICTS_MAX + VERDICTS_PER_PLAYER * actors->present.count;
    size_t left = 0;
    FOR_EACH (const struct verdict, verdict, verdicts)
        left += verdict != NULL;

    size_t kept = 0;
    index_clear(&actors->refusals);
    FOR_EACH (struct verdict, verdict, verdicts) {
        if (!verdict)
            continue;
        double age_s = actors->tick->clock_s - verdict->clock_s;
        if (left-- > most || age_s > KEPT_S) {
            verdict_free(verdict);
            continue;
        }
        verdict->place = kept;
        verdicts->items[kept++] = verdict;
        if (age_s <= FOLD_S + actors->rules->timing.decide_every_s)
            file_refusal(actors, verdict);
    }
    verdicts->count = kept;
}

void verdicts_free(struct actors *actors)
{
    FOR_EACH (struct verdict, verdict, &actors->verdicts)
        if (verdict)
            verdict_free(verdict);
    list_release(&actors->verdicts);
    index_free(&actors->refusals);
}
