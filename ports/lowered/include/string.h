/* The part of <string.h> that games may use, for targets that have no C library. */
#pragma once

#include <stddef.h>

static inline void *memcpy(void *target, const void *source, size_t size)
{
    return __builtin_memcpy(target, source, size);
}

static inline void *memmove(void *target, const void *source, size_t size)
{
    return __builtin_memmove(target, source, size);
}

static inline void *memset(void *target, int value, size_t size)
{
    return __builtin_memset(target, value, size);
}

/* Like strcmp's, only the sign of the result is the same on every target. */
static inline int memcmp(const void *first, const void *second, size_t size)
{
    const unsigned char *a = first, *b = second;
    for (; size; size--, a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}

static inline size_t strlen(const char *text)
{
    const char *end = text;
    while (*end)
        end++;
    return (size_t)(end - text);
}

static inline int strcmp(const char *first, const char *second)
{
    for (; *first && *first == *second; first++)
        second++;
    return (unsigned char)*first - (unsigned char)*second;
}

static inline char *strcpy(char *target, const char *source)
{
    return memcpy(target, source, strlen(source) + 1);
}
