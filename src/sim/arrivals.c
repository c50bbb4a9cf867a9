#include "sim/arrivals.h"

#include "director/base/vec.h"

void arrival_tally_walk(struct arrival_tally *tally, double walk_m)
{
    if (isfinite(walk_m))
        tally->walks[lround(lesser(walk_m, WALK_COUNTED_M))]++;
}

void arrival_tally_add(struct arrival_tally *sum, const struct arrival_tally *part)
{
    sum->asked += part->asked;
    sum->rejected += part->rejected;
    sum->sent += part->sent;
    sum->reached += part->reached;
    for (int metres = 0; metres <= WALK_COUNTED_M; metres++)
        sum->walks[metres] += part->walks[metres];
}

double arrivals_rejected_share(const struct arrival_tally *tally)
{
    return tally->rejected / greater(1, tally->asked);
}

double arrivals_reached_share(const struct arrival_tally *tally)
{
    return tally->reached / greater(1, tally->sent);
}

int arrivals_median_walk_m(const struct arrival_tally *tally)
{
    int count = 0;
    for (int metres = 0; metres <= WALK_COUNTED_M; metres++)
        count += tally->walks[metres];
    int metres = 0;
    for (int shorter = tally->walks[0]; 2 * shorter < count;)
        shorter += tally->walks[++metres];
    return metres;
}
