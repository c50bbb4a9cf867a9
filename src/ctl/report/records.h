/* Finding and reading stored telemetry, for `export` and `report`. */
#ifndef CTL_REPORT_RECORDS_H
#define CTL_REPORT_RECORDS_H

#include "ctl/common/time_range.h"
#include "ctl/report/catalogue.h"

#define RECORDS_ARGUMENTS "[WORLD|FILE|FOLDER ...]"
#define RECORDS_FLAGS \
    TIME_RANGE_FLAGS, \
        {"play", "PLAY", "only this play, with all its levels; last means the latest"}, \
        {"since", "DATE", "from this moment in UTC, as 2031-05-17 or 2031-05-17T14:30"}, \
        {"until", "DATE", "until the end of this day or minute, written as for --since"}, \
    { \
        "player", "ID", "only what concerns this player" \
    }

struct records {
    struct list files;       /* of struct folder_file */
    ARRAY_OF(int) arguments; /* for each file, which one named it */
    struct catalogue catalogue;
    struct list levels; /* those that the flags choose, of struct stored_level */
    struct span span_s;
    char since[WORD_SIZE], until[WORD_SIZE];
    const char *player;
    bool warned;
};

struct stored_record {
    enum record_type type;
    json_t *json; /* good for the call, unless a reference is taken */
    const char *file;
};

typedef void record_taker(void *context, const struct stored_record *record);

/*
 * Finds and surveys the files that the arguments name. Each is read as far as it reaches now, so
 * two readings agree while a game goes on. Returns 0, or the exit status to end with.
 */
int records_open(struct records *records, struct ctl *ctl);
void records_close(struct records *records);

/*
 * Gives each record of a level once, in the order of time, with the keys that older releases left
 * out. Of those with one id, it gives the last. `type` may be -1 for all. False after a message.
 */
bool records_read(struct records *records, const struct stored_level *level, int type,
                  record_taker *take, void *context);
/* False if the dates rule out all of its samples. */
bool records_may_select(const struct records *records, const struct stored_level *level);
/* Whether the flags of time and player let it through. */
bool records_select(const struct records *records, const struct stored_record *record);

/* A new object with only these keys of the record. */
json_t *record_excerpt(const json_t *record, const char *const *keys, size_t count);
bool encounter_has_player(const json_t *encounter, const char *player);

#endif
