/* What has been learned of a player. pacing/learning.h has the model. */
#ifndef DIRECTOR_MODEL_LEARNING_STATE_H
#define DIRECTOR_MODEL_LEARNING_STATE_H

#include "director/base/list.h"
#include "director/base/record.h"
#include "director/base/text.h"

/* A correction to the config, as a logarithm. A variance of 0 means that nothing is known yet. */
struct estimate {
    double log_factor, variance;
};

struct cost {
    char archetype[NAME_SIZE];
    struct estimate estimate;
    double met; /* the threat of this kind that has come into the present fight */
};

/* The fight that is on. */
struct fight_sample {
    double began_s; /* 0 while there is none */
    double fought_s, lost_before;
    double peak_size, peak_load, beaten_size;
};

struct learning {
    struct estimate scale, growth;
    struct list costs;
    int fights;
    double bias; /* the recent mean of how far loads were from the model's, as a logarithm */
    struct fight_sample sample;
};

extern const struct record learning_record;

#endif
