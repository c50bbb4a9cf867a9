#include "director/model/place.h"

bool place_has_tag(const struct place *place, const char *tag)
{
    if (place->reported)
        FOR_EACH (const char, own, &place->reported->tags)
            if (text_equal(own, tag))
                return true;
    return place->mapped && names_have(&place->mapped->tags, tag);
}
