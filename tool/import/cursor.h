/* A place in a binary file. Reading past the end gives zeros and is remembered, so a run of fields
 * needs one test. */
#pragma once

#include <glib.h>

typedef struct {
    const guint8 *next;
    gsize left;
    gboolean overrun;
} Cursor;

static inline Cursor cursor_on(GBytes *bytes)
{
    return (Cursor){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), FALSE};
}

/* Passes over some bytes, and gives a cursor on them alone. */
static inline Cursor take_bytes(Cursor *cursor, gsize size)
{
    cursor->overrun |= size > cursor->left;
    if (cursor->overrun || !size)
        return (Cursor){(const guint8 *)"", 0, cursor->overrun};
    cursor->next += size;
    cursor->left -= size;
    return (Cursor){cursor->next - size, size, FALSE};
}

/* Of 1 to 4 bytes, the lowest first. */
static inline guint32 take_number(Cursor *cursor, gsize size)
{
    Cursor field = take_bytes(cursor, size);
    guint32 number = 0;
    for (gsize i = 0; i < field.left; i++)
        number |= (guint32)field.next[i] << 8 * i;
    return number;
}
