/* What could stand for a placeholder of a usage line, such as WORLD, for a shell to complete. */
#ifndef CTL_OFFERS_H
#define CTL_OFFERS_H

#include "ctl/ctl.h"

struct offers {
    struct ctl *ctl;   /* with the arguments that have been typed */
    const char *start; /* of the word being typed */
    struct list words;
    bool files, folders; /* the shell lists those itself */
    struct arena arena;
};

/* Keeps the word if it begins with what has been typed. */
void offer_word(struct offers *offers, const char *word);
/* `kind` is a placeholder, or the name of a flag. False if nothing is known of it. */
bool offer_kind(struct offers *offers, const char *kind);

#endif
