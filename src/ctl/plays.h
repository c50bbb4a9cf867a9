/* Telemetry gathered for a report: each play, and each player's way through it. */
#ifndef CTL_PLAYS_H
#define CTL_PLAYS_H

#include "ctl/records.h"
#include "sim/score.h"

/* A stretch in which a player's load was up, or that ended in a death. */
struct episode {
    double from_s, to_s, time_s; /* the last is that of the worst of it */
    double load, defenses_before;
    bool died;
    json_t *worst; /* the sample, or the mark of the death */
};

struct window {
    double from_s, to_s, load;
    enum window_kind kind;
    json_t *last_sample;
};

struct track {
    char player[ID_SIZE];
    struct scorer scorer;
    struct list windows, episodes;
    json_t *samples; /* thinned */
    size_t stride, seen;

    json_t *latest; /* sample */
    double window_from_s, window_load, calm_s, calm_defenses;
    bool in_episode, death_unscored;
};

struct play {
    char world[NAME_SIZE + 1], epoch[WORD_SIZE], began[WORD_SIZE];
    const char *source, *file; /* the first that told of it, and the last */
    struct span span_s;
    double told_until_s; /* by the files before this one */
    json_t *setup;
    json_t *encounters; /* an object, by id */
    json_t *marks, *refusals;
    struct list tracks; /* a table */
};

/* Appends the plays that have any sample, the earliest first. False after a message. */
bool plays_read(struct records *records, struct list *plays);
void plays_free(struct list *plays);
/* Its first file, without the folder. */
const char *play_source_name(const struct play *play);

#endif
