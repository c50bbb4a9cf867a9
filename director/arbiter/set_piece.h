/* Fits a set piece that has `scales` to the players and the story. */
#ifndef DIRECTOR_ARBITER_SET_PIECE_H
#define DIRECTOR_ARBITER_SET_PIECE_H

#include "director/model/actors.h"

/* `bounds` is as the config gives it: zeroes mean that it does not scale, and the answer is then 1.
 */
struct set_piece {
    struct span bounds;
    const struct list *members;  /* of struct head_count, as authored */
    const struct player *player; /* whom it is for; NULL for the whole group */
    bool by_strength;            /* it scales by each member's strength, and not by head count */
    bool later;                  /* it is met after the fight that is on, if any */
};

double set_piece_factor(const struct actors *actors, struct scene *scene, const struct group *group,
                        const struct set_piece *piece);
/* A head count at that factor. `is_bulk` says that this is the most numerous, of which one always
 * stays. */
int set_piece_count(int authored, double factor, bool is_bulk);

/* The key, for a table whose struct has a `scales`. */
#define SCALES(text) KEY("scales", scales, KEY_SPAN, text, .min = 0.01, .max = 100)

#endif
