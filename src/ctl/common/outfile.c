#include "ctl/common/outfile.h"

#include <errno.h>

#include "json/json_dump.h"
#include "platform/file.h"
#include "platform/system.h"

bool outfile_open(struct outfile *file, const char *name)
{
    *file = (struct outfile){.stream = stdout, .name = name};
    if (!name || text_equal(name, "-"))
        return true;
    enum file_kind kind = file_facts(name).kind;
    if ((kind == KIND_MISSING || kind == KIND_FILE) && !file_is_symbolic_link(name))
        TEXT_FORMAT(file->draft, "%s.%ld.new", name, system_process_id());
    file->stream = fopen(file->draft[0] ? file->draft : name, "w");
    return file->stream || !ctl_fail("cannot write %s: %s", name, strerror(errno));
}

bool outfile_close(struct outfile *file, bool keep)
{
    if (file->stream == stdout)
        return keep;
    bool written = !ferror(file->stream);
    written = fclose(file->stream) == 0 && written;
    if (keep && written && (!file->draft[0] || file_rename(file->draft, file->name)))
        return true;
    if (keep)
        ctl_fail("cannot write %s: %s", file->name, strerror(errno));
    if (file->draft[0])
        file_remove(file->draft);
    return false;
}

int outfile_append(const char *data, size_t size, void *stream)
{
    return fwrite(data, 1, size, stream) == size ? 0 : -1;
}

void outfile_put_line(FILE *stream, const json_t *json)
{
    json_dump_reply(json, outfile_append, stream);
    putc('\n', stream);
}
