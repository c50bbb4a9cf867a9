/* What the spawners' settings hold, for code that must not read those settings itself. */
#ifndef DIRECTOR_RULES_CATALOG_H
#define DIRECTOR_RULES_CATALOG_H

#include "director/choice/reasoner.h"

struct catalog_site {
    const struct entry *entry;
    struct vec pos;
    const char *area; /* may be NULL */
    double radius_m, activate_m;
};

struct catalog_encounter {
    const char *name;
    const struct choice *roster;
};

struct catalog {
    struct list sites;      /* of struct catalog_site */
    struct list encounters; /* of struct catalog_encounter: those that an override can start */
    struct list incidents;  /* of char: the incidents and crimes that something answers */
    struct list crimes;     /* a map of struct config_value: the points for each */
    struct list supplies;   /* of char: the items that something places */
    int notoriety_levels;
    const struct choice *law_roster; /* of the first level; NULL if there is none */
    const char *safehouse;           /* the label of regions that end a pursuit; may be NULL */
};

#endif
