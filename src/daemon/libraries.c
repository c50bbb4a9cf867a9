#include "daemon/libraries.h"

#include <stdint.h>

#ifdef __linux__
#include <link.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

struct walk {
    size_t seen, kept;
};

static void *address_of(const struct dl_phdr_info *library, uintptr_t offset)
{
    return (void *)(library->dlpi_addr + offset); /* NOLINT(performance-no-int-to-ptr) */
}

/* Then the loader has changed its read-only pages, and the file cannot give them back. */
static bool has_text_relocations(const struct dl_phdr_info *library)
{
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        if (library->dlpi_phdr[i].p_type != PT_DYNAMIC)
            continue;
        const ElfW(Dyn) *tag = address_of(library, library->dlpi_phdr[i].p_vaddr);
        for (; tag->d_tag != DT_NULL; tag++)
            if (tag->d_tag == DT_TEXTREL ||
                (tag->d_tag == DT_FLAGS && tag->d_un.d_val & DF_TEXTREL))
                return true;
    }
    return false;
}

static int visit(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    struct walk *walk = context;
    if (walk->seen++ < walk->kept || has_text_relocations(library))
        return 0;
    uintptr_t page_bytes = (uintptr_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        /* Whole pages only, since a writable segment may share the first or the last. */
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        uintptr_t from = (segment->p_vaddr + page_bytes - 1) / page_bytes * page_bytes;
        uintptr_t to = (segment->p_vaddr + segment->p_filesz) / page_bytes * page_bytes;
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) && to > from)
            madvise(address_of(library, from), to - from, MADV_DONTNEED);
    }
    return 0;
}

static size_t walk_libraries(size_t kept)
{
    struct walk walk = {.kept = kept};
    dl_iterate_phdr(visit, &walk);
    return walk.seen;
}
#else
static size_t walk_libraries(size_t kept)
{
    (void)kept;
    return 0;
}
#endif

size_t libraries_count(void)
{
    return walk_libraries(SIZE_MAX);
}

void libraries_shed_pages(size_t kept)
{
    walk_libraries(kept);
}
