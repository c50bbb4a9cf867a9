/* Moments to flag on a chart, each with a label in plain words. */
#ifndef TELEMETRY_MARKS_H
#define TELEMETRY_MARKS_H

#include "director/arbiter/bid.h"
#include "telemetry/sink.h"

void marks_wave(struct sink *sink, const struct bid *bid, const char *encounter);

/* What a death is put down to. Each is "" if it is not known, or does not apply. */
struct blame {
    const char *cause; /* enemy, self, friendly or environment */
    const char *encounter, *enemy;
    const char *damage_from; /* what the game's last damage event named */
};

void marks_death(struct sink *sink, const struct player *player, const struct blame *blame);
void marks_level(struct sink *sink);
/* `what` is what became of it, as "placed for p1". */
void marks_item(struct sink *sink, const char *kind, const struct item *item, const char *player,
                const char *what);
/* `cue` is a turf_changed. */
void marks_turf(struct sink *sink, const struct command *cue);
/* For the runs that began or ended in this frame, but for the plain fights that the arc starts. */
void marks_runs(struct sink *sink);
void marks_override(struct sink *sink, const struct override *override);
/* `changes` is what config_changes gave. */
void marks_reload(struct sink *sink, const json_t *changes);
void marks_failed_reload(struct sink *sink, const struct problems *problems);

#endif
