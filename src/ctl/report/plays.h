/* Telemetry gathered for a report: each play, and each player's way through it. */
#ifndef CTL_REPORT_PLAYS_H
#define CTL_REPORT_PLAYS_H

#include "ctl/report/records.h"
#include "telemetry/score.h"

/* A stretch in which a player's load was up, or that ended in a death. */
struct episode {
    double from_s, to_s, time_s; /* the last is the time of its worst moment */
    double load, defenses_before;
    bool died;
    json_t *worst; /* the sample, or the mark of the death */
};

struct track {
    char player[ID_SIZE];
    struct tally tally;
    struct list episodes;
    json_t *windows; /* their records */
    json_t *samples; /* thinned */
    size_t stride, seen;

    json_t *latest; /* sample */
    double calm_s, calm_defenses;
    bool in_episode;
};

struct play {
    char world[NAME_SIZE + 1], epoch[WORD_SIZE], began[WORD_SIZE];
    const char *source, *file; /* the first that told of it, and the last */
    struct span span_s;
    double told_until_s; /* by the files before this one */
    json_t *setup;
    json_t *mesh_data;  /* what its setup records held of meshes, by digest */
    json_t *encounters; /* an object, by id */
    json_t *marks, *refusals;
    json_t *releases;   /* each that directed it, with the time of its first sample */
    struct list tracks; /* a table */
};

/* Appends the plays that have any sample, the earliest first. False after a message. */
bool plays_read(struct records *records, struct list *plays);
void plays_free(struct list *plays);
/* Its first file, without the folder. */
const char *play_source_name(const struct play *play);

#endif
