/* What each spawner wanted and what became of it, kept for `why`. Nothing is decided from it. */
#ifndef DIRECTOR_MODEL_VERDICT_H
#define DIRECTOR_MODEL_VERDICT_H

#include "director/base/refusal.h"
#include "director/model/actors.h"

/* Passed in, the texts are borrowed; once kept, the verdict owns them. */
struct verdict {
    const char *spawner, *group, *subject, *encounter;
    struct refusal outcome;
    bool granted;
    double threat_asked, threat_given;
    int spawned, recruited;
    struct list factors; /* of struct factor */

    double first_time_s, time_s; /* game time */
    double clock_s;
    double recorded_s; /* for telemetry to set, by the world's clock; it survives folding */
    int repeats;
    uint64_t topic; /* its key in the index of refusals */
    size_t place;   /* in the list */
    char *storage;
    size_t storage_size;
};

/* Keeps a copy. A refusal that repeats the last one of its kind is folded into it. */
void verdicts_add(struct actors *actors, const struct verdict *verdict);
/* Ends each frame. Until then, the list may have gaps, which are NULL. */
void verdicts_prune(struct actors *actors);
void verdicts_free(struct actors *actors);

#endif
