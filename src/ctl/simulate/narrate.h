/* What `play` shows: a line for each thing that happens, and the meters. */
#ifndef CTL_SIMULATE_NARRATE_H
#define CTL_SIMULATE_NARRATE_H

#include "ctl/common/ctl.h"
#include "director/model/frame.h"
#include "sim/sim.h"

/* Start with zeroes, and set the first two. */
struct narrator {
    const struct sim *sim;
    bool live; /* the meters are redrawn on the last line, and not printed now and then */
    bool meters_drawn;
    double meters_s;
    char phase[NAME_SIZE];
    struct list told; /* of struct mark: when each kind of bystander may next be told of */
    struct list runs; /* this frame's commands, with like ones counted together */
};

void narrate_events(struct narrator *narrator, const struct frame *frame);
void narrate_command(struct narrator *narrator, const struct command *command, bool pushed);
/* Ends the frame's commands, and shows the reply's phase and meters. */
void narrate_reply(struct narrator *narrator, const json_t *reply);
void narrate_end(struct narrator *narrator);

#endif
