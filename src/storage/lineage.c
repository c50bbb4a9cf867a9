#include "storage/lineage.h"

#include <stdio.h>

#include "platform/file.h"
#include "platform/system.h"

/* One line, "format name state", padded so that it is always overwritten in place. */
enum { LINE_SIZE = 96 };

static const char STOPPED[] = "stopped";
static const char UNKNOWN_BOOT[] = "unknown";

static void read_boot_id(char id[NAME_SIZE])
{
    if (!system_boot_id(id, NAME_SIZE))
        text_copy(id, NAME_SIZE, UNKNOWN_BOOT);
}

static bool read_if_it_holds(struct lineage *lineage)
{
    char line[LINE_SIZE + 1] = "";
    char state[NAME_SIZE];
    char boot[NAME_SIZE];
    read_boot_id(boot);
    return file_read_at(lineage->file, line, LINE_SIZE, 0) == LINE_SIZE &&
           sscanf(line, "1 %23s %63s", lineage->name, state) == 2 &&
           (text_equal(state, STOPPED) ||
            (text_equal(state, boot) && !text_equal(boot, UNKNOWN_BOOT)));
}

bool lineage_open(struct lineage *lineage, const struct store *store, const char *new_name)
{
    char path[STORE_PATH_SIZE];
    TEXT_FORMAT(path, "%s/lineage", store->folder);
    lineage->file = file_open(path, OPEN_OR_MAKE);
    if (lineage->file < 0)
        return false;
    if (!read_if_it_holds(lineage))
        TEXT_SET(lineage->name, new_name);
    /* On a full disk the daemon still starts, but the next start will not trust this lineage. */
    if (!lineage_claim(lineage, LINEAGE_RUNNING) && !lineage_claim(lineage, LINEAGE_BROKEN))
        return false;
    return file_sync(lineage->file);
}

bool lineage_claim(const struct lineage *lineage, enum lineage_claim claim)
{
    if (claim == LINEAGE_BROKEN)
        return file_truncate(lineage->file, 0);
    char boot[NAME_SIZE];
    char words[LINE_SIZE];
    char line[LINE_SIZE + 1];
    read_boot_id(boot);
    TEXT_FORMAT(words, "1 %s %s", lineage->name, claim == LINEAGE_STOPPED ? STOPPED : boot);
    TEXT_FORMAT(line, "%-*s\n", LINE_SIZE - 1, words);
    return bytes_write_at(lineage->file, line, LINE_SIZE, 0) &&
           (claim != LINEAGE_STOPPED || file_sync(lineage->file));
}

void lineage_close(struct lineage *lineage)
{
    if (lineage->file >= 0)
        file_close(lineage->file, true);
    lineage->file = -1;
}
