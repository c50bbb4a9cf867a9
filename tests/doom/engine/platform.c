/* What the engine asks of a platform, and of its screens and sounds, of which there are none. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "tests/doom/engine/doom.h"

#include <am_map.h>
#include <hu_stuff.h>
#include <i_system.h>
#include <s_sound.h>
#include <st_stuff.h>
#include <v_diskicon.h>

enum { ZONE_BYTES = 64 << 20 };

boolean nomonsters = true; /* as -nomonsters sets it */
boolean fastparm, automapactive, menuactive;
int gametic;

void I_Error(const char *error, ...)
{
    va_list arguments;
    va_start(arguments, error);
    fputs("doom: ", stderr);
    vfprintf(stderr, error, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

byte *I_ZoneBase(int *size)
{
    *size = ZONE_BYTES;
    return alloc_zeroed(ZONE_BYTES);
}

void *I_Realloc(void *ptr, size_t size)
{
    void *moved = realloc(ptr, size);
    if (!moved && size)
        I_Error("out of memory");
    return moved;
}

/* The engine reads DOS's low memory through this, to play faulty maps as DOS did. */
boolean I_GetMemoryValue(unsigned int offset, void *value, int size)
{
    (void)offset;
    memset(value, 0, (size_t)size);
    return true;
}

boolean I_ConsoleStdout(void)
{
    return false;
}

void I_Tactile(int on, int off, int total)
{
    (void)on, (void)off, (void)total;
}

void S_StartSound(void *origin, int sound_id)
{
    (void)origin, (void)sound_id;
}

void S_StopSound(mobj_t *origin)
{
    (void)origin;
}

void V_BeginRead(size_t nbytes)
{
    (void)nbytes;
}

void S_Start(void)
{
}

void AM_Stop(void)
{
}

void HU_Start(void)
{
}

void ST_Start(void)
{
}
