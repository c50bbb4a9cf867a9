/*
 * Whether the journals in a state folder hold everything that was answered.
 *
 * They do after a clean stop, and after a kill, which leaves what was written with the kernel. They
 * may not after the machine itself went down, or while a write was failing, and then no journal
 * shows it. So the folder's unbroken history has a name, its lineage, which is in every snapshot
 * and changes after such a break. A world of another lineage gets a new epoch.
 */
#ifndef STORAGE_LINEAGE_H
#define STORAGE_LINEAGE_H

#include "storage/store.h"

enum lineage_claim {
    LINEAGE_BROKEN,  /* the journals lack something; this can be noted on a full disk */
    LINEAGE_RUNNING, /* all is written, but holds only until the machine restarts */
    LINEAGE_STOPPED, /* all is on the disk */
};

struct lineage {
    char name[WORD_SIZE];
    int file;
};

/* Takes `new_name` if the last lineage was broken. Waits for the disk. False sets errno. */
bool lineage_open(struct lineage *lineage, const struct store *store, const char *new_name);
/* Waits for the disk only for LINEAGE_STOPPED. */
bool lineage_claim(const struct lineage *lineage, enum lineage_claim claim);
void lineage_close(struct lineage *lineage);

#endif
