/* What the spawners' settings hold, for code that must not read those settings itself. */
#ifndef DIRECTOR_RULES_CATALOG_H
#define DIRECTOR_RULES_CATALOG_H

#include "director/choice/reasoner.h"

struct catalog_site {
    const struct entry *entry;
    struct vec pos;
    const char *area; /* may be NULL */
    double radius_m, activate_m;
    const char *handed, *heir; /* the region that its clearing hands over, and to whom; or NULL */
};

/* What happens at the position that an encounter's cues give. */
enum venue_use { VENUE_NONE, VENUE_SCENE, VENUE_RAIDED };

struct catalog_encounter {
    const char *name;
    const struct choice *roster; /* of its attackers; NULL if it has none to draw */
    enum venue_use venue;
    const char *value, *value_key; /* the game's value that sizes it, and where; may be NULL */
};

/* Anything whose runs have a label, and so an outcome. */
struct catalog_label {
    struct entry entry;
    const struct option *option; /* what must hold for it to run; NULL if that is not all */
    bool once;
};

enum { TRACKS_MAX = 32 };

/* One kind of notoriety. */
struct catalog_track {
    struct entry entry;
    const char *faction; /* may be NULL */
    struct list crimes;  /* a map of struct config_value: the points for each */
    int levels;
    const char *safehouse; /* the label of regions that end a pursuit */
};

struct catalog {
    struct list sites;      /* of struct catalog_site */
    struct list encounters; /* of struct catalog_encounter: those that an override can start */
    struct list labels;     /* a map of struct catalog_label */
    struct list incidents;  /* of char: the incidents and crimes that something answers */
    struct list tracks;     /* a map of struct catalog_track */
    struct list supplies;   /* of char: the items that something places */
    int notoriety_levels;   /* of the track that has most */
    const struct choice
        *law_roster; /* of the first level of the first track; NULL if there is none */
};

static inline void catalog_add_label(struct catalog *catalog, struct arena *arena,
                                     struct catalog_label label)
{
    struct catalog_label *listed = arena_take(arena, sizeof *listed);
    *listed = label;
    list_push_in(arena, &catalog->labels, listed);
}

#endif
