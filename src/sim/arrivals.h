/* What became of the spawns that the simulated game was asked for. */
#ifndef SIM_ARRIVALS_H
#define SIM_ARRIVALS_H

enum { WALK_COUNTED_M = 1000 };

struct arrival_tally {
    int asked, rejected;
    int sent;    /* of those asked for, the ones that were sent at a player */
    int reached; /* of those sent, the ones that came to fight a player */
    /* Those sent that had a way to their player, by its whole metres. The last has all longer. */
    int walks[WALK_COUNTED_M + 1];
};

/* An infinite walk is not counted. */
void arrival_tally_walk(struct arrival_tally *tally, double walk_m);
void arrival_tally_add(struct arrival_tally *sum, const struct arrival_tally *part);

double arrivals_rejected_share(const struct arrival_tally *tally);
double arrivals_reached_share(const struct arrival_tally *tally);
/* 0 if there was no walk. */
int arrivals_median_walk_m(const struct arrival_tally *tally);

#endif
