#include "director/model/place.h"

bool place_has_tag(const struct place *place, const char *tag)
{
    if (place->reported)
        FOR_EACH (const char, own, &place->reported->tags)
            if (text_equal(own, tag))
                return true;
    return place->mapped && names_have(&place->mapped->tags, tag);
}

int place_capacity(const struct place *place)
{
    if (place->reported && place->reported->capacity > 0)
        return place->reported->capacity;
    return place->mapped ? place->mapped->capacity : 1;
}

bool place_is_guess(const struct place *place)
{
    return !place->offered && !place->trodden && !place->location.cell;
}
