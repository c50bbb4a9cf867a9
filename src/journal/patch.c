#include "journal/patch.h"
#include <stdint.h>
#include <string.h>

enum { NUMBER_BYTES_MAX = 5, EDIT_HEAD_BYTES_MAX = 3 * NUMBER_BYTES_MAX, MORE = 0x80 };
enum { WORD_BYTES = sizeof(uint64_t) };
/* The start of an object, with its id, is looked for this far from where it should be. */
enum { ANCHOR_BYTES = 24, SEARCH_BYTES = 1024 };

struct cursor {
    const char *start, *at, *end;
};

static struct cursor cursor_on(const char *text, size_t size)
{
    return (struct cursor){text, text, text + size};
}

static size_t left(const struct cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Eight bytes, of which the first is the lowest. */
static uint64_t word_at(const char *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

static size_t pass_equal(struct cursor *old, struct cursor *new)
{
    size_t most = smaller(left(old), left(new));
    size_t length = 0;
    uint64_t difference = 0;
    while (length + WORD_BYTES <= most &&
           !(difference = word_at(old->at + length) ^ word_at(new->at + length)))
        length += WORD_BYTES;
    if (difference)
        length += (size_t)__builtin_ctzll(difference) / 8;
    else
        while (length < most && old->at[length] == new->at[length])
            length++;
    old->at += length;
    new->at += length;
    return length;
}

/* Passes up to 7 bytes from '-' to '9', all at once, since a loop's end cannot be predicted. */
static inline size_t pass_digits(struct cursor *cursor)
{
    static const uint64_t each = 0x0101010101010101U;
    if (left(cursor) < WORD_BYTES)
        return 0;
    uint64_t word = word_at(cursor->at);
    uint64_t inside = (word + each * (0x80 - '-')) & ~(word + each * (0x7f - '9'));
    size_t length = (size_t)__builtin_ctzll((~inside & each * 0x80) | 1ULL << 63) / 8;
    cursor->at += length;
    return length;
}

/* Moves both to the next object that both have, or else the new text to its end. */
static void find_shared_object(struct cursor *old, struct cursor *new, size_t most_passed)
{
    const char *from = old->at - smaller((size_t)(old->at - old->start), SEARCH_BYTES / 4);
    size_t span = smaller((size_t)(old->end - from), SEARCH_BYTES);
    const char *last = new->at + smaller(left(new), most_passed);
    for (const char *at = new->at + 1; at + ANCHOR_BYTES <= last; at += ANCHOR_BYTES) {
        at = memchr(at, '{', (size_t)(last - at) - ANCHOR_BYTES + 1);
        if (!at)
            break;
        const char *found = memmem(from, span, at, ANCHOR_BYTES);
        if (found) {
            old->at = found;
            new->at = at;
            return;
        }
    }
    new->at = new->end;
}

static char *put_number(char *to, size_t number)
{
    for (; number >= MORE; number /= MORE)
        *to++ = (char)(number % MORE + MORE);
    *to++ = (char)number;
    return to;
}

size_t patch_make(struct bytes old_text, const char *text, size_t size, struct bytes room)
{
    if (!old_text.size || !size)
        return 0;
    struct cursor old = cursor_on(old_text.data, old_text.size);
    struct cursor new = cursor_on(text, size);
    char *to = room.data;
    while (left(&new)) {
        size_t spare = room.size - (size_t)(to - room.data);
        size_t kept = pass_equal(&old, &new);
        const char *old_from = old.at;
        const char *new_from = new.at;
        if (pass_digits(&old) + pass_digits(&new) == 0 && left(&new))
            find_shared_object(&old, &new, spare);
        size_t added = (size_t)(new.at - new_from);
        bool jumps = old.at - old_from != new.at - new_from;
        if (EDIT_HEAD_BYTES_MAX + added > spare)
            return 0;
        to = put_number(put_number(to, kept), 2 * added + jumps);
        if (jumps)
            to = put_number(to, (size_t)(old.at - old.start));
        /* A copy of a fixed size is inlined. Any excess is overwritten by the next edit. */
        if (added <= WORD_BYTES && new.end - new_from >= WORD_BYTES)
            memcpy(to, new_from, WORD_BYTES);
        else
            memcpy(to, new_from, added);
        to += added;
    }
    return (size_t)(to - room.data);
}

/* Returns SIZE_MAX if there is no number, which fails every check of bounds. */
static size_t take_number(struct cursor *patch)
{
    uint64_t number = 0;
    for (int i = 0; i < NUMBER_BYTES_MAX && left(patch); i++) {
        unsigned char byte = (unsigned char)*patch->at++;
        number |= (uint64_t)(byte % MORE) << 7 * i;
        if (byte < MORE)
            return (size_t)number;
    }
    return SIZE_MAX;
}

static bool copy_from(struct cursor *from, size_t count, struct bytes room, size_t *used)
{
    if (count > left(from) || count > room.size - *used)
        return false;
    memcpy(room.data + *used, from->at, count);
    from->at += count;
    *used += count;
    return true;
}

size_t patch_apply(struct bytes old_text, const char *patch, size_t size, struct bytes room)
{
    if (!old_text.size)
        return 0;
    struct cursor old = cursor_on(old_text.data, old_text.size);
    struct cursor edits = cursor_on(patch, size);
    size_t used = 0;
    while (left(&edits)) {
        if (!copy_from(&old, take_number(&edits), room, &used))
            return 0;
        size_t added = take_number(&edits);
        size_t resume = added % 2 ? take_number(&edits) : (size_t)(old.at - old.start) + added / 2;
        if (resume > old_text.size || !copy_from(&edits, added / 2, room, &used))
            return 0;
        old.at = old.start + resume;
    }
    return used;
}
