/* The items that lie in the simulated world, and the players' use of them. */
#ifndef SIM_ITEMS_H
#define SIM_ITEMS_H

#include "director/model/frame.h"
#include "director/model/outbox.h"

struct sim;
struct sim_player;

struct supply_tally {
    int placed, picked_up;
    double points_placed, points_gained;
    double unarmed_s; /* summed over the players */
};

void supply_tally_add(struct supply_tally *sum, const struct supply_tally *part);

void sim_item_place(struct sim *sim, const struct command *command);
void sim_item_remove(struct sim *sim, const char *id);
void sim_items_report(struct sim *sim, struct frame *frame);
/* Walks the player toward an item that they need, and picks it up there. False if there is none. */
bool sim_item_fetch(struct sim *sim, struct sim_player *player, double step_s);

#endif
