/* Bringing the JSON of a checkpoint or a save from an earlier format up to today's. */
#ifndef LIB_MIGRATE_H
#define LIB_MIGRATE_H

#include <jansson.h>

/* One more than there are migrations. A field that is only added needs no new format. */
enum { SAVE_FORMAT = 1 };

struct migration {
    /*
     * Rewrites the whole document in place. A save has no "game", any field may be left out, and
     * the values have not been checked yet.
     */
    void (*apply)(json_t *stored);
    /* The paths of tests/stored/fields.txt that it renames, retypes or drops. Ends with NULL. */
    const char *const *replaces;
};

/* The first leads from format 1 to 2, and so on. Ends with a zeroed one. */
extern const struct migration migrations[];

/* A new reference to `stored` as the steps after its own format leave it. `stored` is unchanged. */
json_t *migrate(const json_t *stored, const struct migration *steps);

#endif
