#include "director/model/turf.h"

void turf_reset(struct actors *actors)
{
    list_free(&actors->turf);
    FOR_EACH (const struct faction, faction, &actors->rules->factions)
        FOR_EACH (const struct config_value, region, &faction->turf)
            turf_hand_over(actors, region->text, faction->entry.name, -INFINITY);
}

void turf_hand_over(struct actors *actors, const char *region, const char *faction, double at_s)
{
    struct turf *turf = TABLE_ENSURE(&actors->turf, struct turf, name, region);
    if (turf->owner && at_s < turf->since_s)
        return;
    turf->region = entry_find(&actors->rules->regions, region);
    turf->owner = faction;
    turf->since_s = at_s;
}

const char *turf_owner_of(const struct actors *actors, const char *region)
{
    const struct turf *turf = table_find(&actors->turf, region);
    return turf ? turf->owner : "";
}

const char *turf_owner_at(const struct actors *actors, const struct location *location)
{
    const char *owner = "";
    double least_depth_m = NO_BOUND;
    FOR_EACH (const struct turf, turf, &actors->turf) {
        double depth_m = -region_distance_m(turf->region, location->pos, location->area);
        if (depth_m >= 0 && depth_m < least_depth_m) {
            owner = turf->owner;
            least_depth_m = depth_m;
        }
    }
    return owner;
}
