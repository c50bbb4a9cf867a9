/* Reasoners: the one way in which archetypes, encounters, deliveries and phase exits are picked. */
#ifndef DIRECTOR_CHOICE_REASONER_H
#define DIRECTOR_CHOICE_REASONER_H

#include "director/choice/option.h"

enum reasoner { REASONER_UTILITY, REASONER_PRIORITY, REASONER_SEQUENCE, REASONER_DECK };

/* Either a leaf that picks a name, or a reasoner over further choices. */
struct choice {
    struct entry entry;
    const char *pick;
    enum reasoner reasoner;
    struct list options;
    struct option option;
};

/* What the caller knows of a pick: the picked thing's own option, or why it cannot be had now. */
struct offer {
    const struct option *option;
    const char *veto_key;
    const struct player *player; /* for whom to read the option, if not the chooser's */
};

struct chooser {
    struct situation situation;
    struct offer (*offer)(void *context, const char *pick); /* may be NULL */
    void *context;
};

/* Lives until the next frame. */
struct decision {
    bool made;
    const char *pick;
    const char *veto_key; /* when none was made: what shut the first option */
    struct list trail;
};

extern const struct schema choice_schema;

#define CHOICE(key, member, among, text, ...) \
    KEY(key, member, KEY_OPTIONAL, text, .schema = &choice_schema, .refers = (among), __VA_ARGS__)
#define ROSTER(text) CHOICE("roster", roster, "archetypes", text, .required = true)

/* Choosing changes nothing but the random state; cooldowns and decks move on at the commit. */
struct decision reasoner_choose(const struct chooser *chooser, const struct choice *choice);
/* The decision for an option that needed no choosing. */
struct decision decision_for(struct tick *tick, const struct option *option);
void reasoner_commit(const struct situation *situation, const struct decision *decision);

/* Whether an option that led to the decision is written for players who have the tag. */
bool decision_asks_for_tag(const struct decision *decision, const struct list *named,
                           const char *tag);

/* Whether any leaf picks this name. */
bool choice_offers(const struct choice *choice, const char *pick);
/* Appends each name that a leaf picks, once. */
void choice_picks(const struct choice *choice, struct arena *arena, struct list *names);
/* A dual utility choice among all entries of a map, for where the config gives no reasoner. */
const struct choice *choice_among(struct arena *arena, const struct list *map, const char *path);

/* Dual utility in one pass: whether this score displaces the best so far. Start with zeroes. */
struct draw {
    double rank, total_weight;
};
bool draw_offer(struct draw *draw, struct rng *rng, struct score score);

#endif
