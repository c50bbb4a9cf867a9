/* Following a key such as "a.b[2].c", as `why` names it, through the tables and a config. */
#ifndef CONFIG_KEY_PATH_H
#define CONFIG_KEY_PATH_H

#include "config/problems.h"

struct key_found {
    bool exists;       /* the key is valid, even if this config does not set it */
    const char *path;  /* with each key under its present name */
    const char *help;  /* of the last declared key on the way */
    json_t *value;     /* NULL if it is not set */
    size_t matched;    /* how much of the path exists */
    const char *meant; /* a name like the step that does not exist, or NULL */
    size_t list_end;   /* the length of the path of the outermost list on the way, or 0 */
    struct list names; /* the steps that lead to that list, or else to the key */
};

struct key_found key_follow(json_t *effective, const char *path, struct arena *arena);
struct key_found key_follow_in(const struct schema *schema, json_t *effective, const char *path,
                               struct arena *arena);
/* Whether a path names the holder or something inside it. Every path is inside "". */
bool key_lies_in(const char *path, const char *holder);

/* Finds a key by name or alias, in mixins too. Other keys are offered to any `suggestion`. */
const struct key *schema_key(const struct schema *schema, const char *name,
                             struct suggestion *suggestion);

#endif
