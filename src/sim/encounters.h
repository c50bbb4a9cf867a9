/* The encounters that the simulated game is told of: the party's answer, and what came of each. */
#ifndef SIM_ENCOUNTERS_H
#define SIM_ENCOUNTERS_H

#include <jansson.h>

#include "director/model/outbox.h"

struct sim;

struct sim_run {
    char label[NAME_SIZE], encounter[WORD_SIZE];
    char outcome[NAME_SIZE]; /* empty while it goes on */
    double began_s, ended_s;
    bool met; /* a player has come near one of its members */
};

/* Takes any cue, and acts on those about encounters. */
void sim_encounters_hear(struct sim *sim, const struct command *cue);
/* The run that has this encounter id, which is made if it is new; NULL for an empty id. */
struct sim_run *sim_run_of(struct sim *sim, const char *encounter);
void sim_encounters_step(struct sim *sim);

void run_list_append(json_t *runs, const struct sim *sim);
/* For each label of the config: how often it ran and was met, and its outcomes. */
json_t *run_list_count(const json_t *runs, const struct list *labels);

#endif
