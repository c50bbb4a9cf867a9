#include "director/model/news.h"

bool news_tells_of_death(const struct list *all, const struct player *player)
{
    FOR_EACH (const struct news, news, all)
        if (news->kind == NEWS_DEATH && (!player || news->player == player))
            return true;
    return false;
}
