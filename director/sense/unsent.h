/* Warnings of what the config reads and the game has never sent, which is often a misspelling. */
#ifndef DIRECTOR_SENSE_UNSENT_H
#define DIRECTOR_SENSE_UNSENT_H

#include "director/model/actors.h"

void unsent_warn(const struct actors *actors);

#endif
