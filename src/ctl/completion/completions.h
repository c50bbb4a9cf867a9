/* What could stand for a placeholder of a usage line, such as WORLD, for a shell to complete. */
#ifndef CTL_COMPLETION_COMPLETIONS_H
#define CTL_COMPLETION_COMPLETIONS_H

#include "ctl/common/ctl.h"

struct completions {
    struct ctl *ctl;   /* with the arguments that have been typed */
    const char *start; /* of the word being typed */
    struct list words;
    bool files, folders; /* the shell lists those itself */
    struct arena arena;
};

/* Keeps the word if it begins with what has been typed. */
void offer_word(struct completions *completions, const char *word);
/* `kind` is a placeholder, or the name of a flag. False if nothing is known of it. */
bool offer_kind(struct completions *completions, const char *kind);

#endif
