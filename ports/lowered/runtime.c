/* What 8-bit processors have no instructions for. Lowering calls these by name, and they are
 * lowered with the program, which keeps only those that it needs. None may use the operation that
 * it provides. Dividing by zero gives some value and never hangs. Some have twins in assembly, in
 * a file for each CPU beside this one. */
#include <stdint.h>

#define MULTIPLY(bits)                                                           \
    uint##bits##_t cw_runtime_multiply##bits(uint##bits##_t a, uint##bits##_t b) \
    {                                                                            \
        uint##bits##_t product = 0;                                              \
        for (; b; b >>= 1, a <<= 1)                                              \
            if (b & 1)                                                           \
                product += a;                                                    \
        return product;                                                          \
    }

/* The divisor is raised to just below the dividend first, so a small quotient takes few steps. */
#define DIVISION(name, bits, answer)                                                    \
    __attribute__((noinline))                                                           \
    uint##bits##_t cw_runtime_##name##bits(uint##bits##_t rest, uint##bits##_t divisor) \
    {                                                                                   \
        uint##bits##_t quotient = 0, half = rest >> 1;                                  \
        uint8_t steps = 1;                                                              \
        for (; divisor <= half && steps < (bits); steps++)                              \
            divisor <<= 1;                                                              \
        do {                                                                            \
            quotient <<= 1;                                                             \
            if (rest >= divisor) {                                                      \
                rest -= divisor;                                                        \
                quotient++;                                                             \
            }                                                                           \
            divisor >>= 1;                                                              \
        } while (--steps);                                                              \
        return answer;                                                                  \
    }

#define SIGNED_DIVISION(name, bits, is_negative)                                       \
    uint##bits##_t cw_runtime_signed_##name##bits(int##bits##_t a, int##bits##_t b)    \
    {                                                                                  \
        uint##bits##_t size = cw_runtime_##name##bits(a < 0 ? -a : a, b < 0 ? -b : b); \
        return (is_negative) ? -size : size;                                           \
    }

#define SHIFT(name, arrows)                                       \
    uint32_t cw_runtime_##name##32(uint32_t value, uint8_t count) \
    {                                                             \
        for (; count >= 8; count -= 8)                            \
            value = value arrows 8;                               \
        for (; count; count--)                                    \
            value = value arrows 1;                               \
        return value;                                             \
    }

MULTIPLY(8)
MULTIPLY(16)
MULTIPLY(32)
DIVISION(divide, 8, quotient)
DIVISION(divide, 16, quotient)
DIVISION(divide, 32, quotient)
DIVISION(remainder, 8, rest)
DIVISION(remainder, 16, rest)
DIVISION(remainder, 32, rest)
SIGNED_DIVISION(divide, 16, (a ^ b) < 0)
SIGNED_DIVISION(divide, 32, (a ^ b) < 0)
SIGNED_DIVISION(remainder, 16, a < 0)
SIGNED_DIVISION(remainder, 32, a < 0)
SHIFT(shift_left, <<)
SHIFT(shift_right, >>)

void cw_runtime_fill(uint8_t *target, uint8_t value, uint16_t size)
{
    for (const uint8_t *end = target + size; target != end;)
        *target++ = value;
}

__attribute__((noinline)) void cw_runtime_copy(uint8_t *target, const uint8_t *source,
                                               uint16_t size)
{
    for (const uint8_t *end = target + size; target != end;)
        *target++ = *source++;
}

void cw_runtime_move(uint8_t *target, const uint8_t *source, uint16_t size)
{
    if (target < source)
        cw_runtime_copy(target, source, size);
    else
        while (size--)
            target[size] = source[size];
}
