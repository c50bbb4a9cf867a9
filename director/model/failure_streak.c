#include "director/model/failure_streak.h"

#include <stdlib.h>

enum { ALARMING = 10, COUNTED_MAX = 1000000 };

static const double STALE_S = 60;

#define OWNER struct failure_streak
static const struct field failure_streak_fields[] = {
    FIELD("spawner", spawner, FIELD_TEXT),
    FIELD("failures", failures, FIELD_INT),
    FIELD("reason", reason, FIELD_TEXT),
    FIELD("failed_s", failed_s, FIELD_REAL),
    {0},
};
const struct record failure_streak_record = {sizeof(OWNER), failure_streak_fields};
#undef OWNER

void streaks_note_failure(struct actors *actors, const char *spawner, const char *reason)
{
    struct failure_streak *streak =
        TABLE_ENSURE(&actors->failure_streaks, struct failure_streak, spawner, spawner);
    streak->failures += streak->failures < COUNTED_MAX;
    streak->failed_s = actors->tick->clock_s;
    TEXT_SET(streak->reason, reason);
}

void streaks_note_success(struct actors *actors, const char *spawner)
{
    for (size_t i = actors->failure_streaks.count; i-- > 0;) {
        const struct failure_streak *streak = actors->failure_streaks.items[i];
        if (text_equal(streak->spawner, spawner) ||
            actors->tick->clock_s - streak->failed_s > STALE_S)
            free(list_take(&actors->failure_streaks, i));
    }
}

bool streaks_are_alarming(const struct actors *actors)
{
    int64_t failures = 0;
    FOR_EACH (const struct failure_streak, streak, &actors->failure_streaks)
        failures += streak->failures;
    return failures >= ALARMING;
}
