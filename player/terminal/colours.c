#include "player/terminal/colours.h"

#include <math.h>

#include "tool/convert/colour.h"

#define OPAQUE 0xFF000000u

/* The first 16 are the user's choice, and these are usual. The rest are fixed: a cube, and greys.
 */
static Colour numbered_colour(guint number)
{
    static const Colour FIRST[] = {0x000000, 0xB02818, 0x18A818, 0xB08018, 0x1838C0, 0xB018B0,
                                   0x18A8B0, 0xC0C0C0, 0x606060, 0xFF5050, 0x50F050, 0xFFF050,
                                   0x6080FF, 0xFF60FF, 0x60F0FF, 0xFFFFFF};
    static const guint LEVELS[] = {0, 95, 135, 175, 215, 255};
    if (number < 16)
        return FIRST[number];
    if (number >= 232)
        return (8 + 10 * (number - 232)) * 0x010101;
    number -= 16;
    return LEVELS[number / 36] << 16 | LEVELS[number / 6 % 6] << 8 | LEVELS[number % 6];
}

static guint nearest_number(Colour colour, guint first, guint end)
{
    static Lab labs[256];
    static gboolean are_known;
    for (guint number = 0; !are_known && number < G_N_ELEMENTS(labs); number++)
        labs[number] = lab_of(numbered_colour(number));
    are_known = TRUE;

    Lab wanted = lab_of(colour);
    guint best = first;
    float least = INFINITY;
    for (guint number = first; number < end; number++) {
        float mismatch = lab_mismatch(wanted, labs[number]);
        best = mismatch < least ? number : best;
        least = fminf(least, mismatch);
    }
    return best;
}

Colour terminal_colour(Colour colour, Depth depth)
{
    static struct {
        Colour colour, answer;
    } answers[2][4093];
    if (!colour || depth == DEPTH_TRUE)
        return colour;
    gboolean has_256 = depth == DEPTH_256;
    __auto_type known = &answers[has_256][colour % G_N_ELEMENTS(*answers)];
    if (known->colour != colour) {
        known->colour = colour;
        known->answer = OPAQUE | nearest_number(colour, has_256 ? 16 : 0, has_256 ? 256 : 16);
    }
    return known->answer;
}

int brightness(Colour colour)
{
    return (int)(77 * (colour >> 16 & 255) + 150 * (colour >> 8 & 255) + 29 * (colour & 255)) >> 8;
}

int contrast(Colour a, Colour b)
{
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8)
        most = MAX(most, ABS((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return most;
}

Colour mixed_colour(Colour under, Colour over, int share)
{
    Colour colour = OPAQUE;
    for (int shift = 0; shift < 24; shift += 8)
        colour |=
            ((over >> shift & 255) * share + (under >> shift & 255) * (256 - share)) >> 8 << shift;
    return colour;
}

enum { LARGEST_BLOCK = 32, OUTLINE_BRIGHTNESS = 40, OUTLINE_VOTES = 2, VOTES = 5 };

/* The colours of one block, with a vote for each pixel. Outlines count for less. */
typedef struct {
    Colour colours[LARGEST_BLOCK];
    int votes[LARGEST_BLOCK];
    int count, pixels;
} Ballot;

static void vote(Ballot *ballot, Colour colour)
{
    int i = 0;
    while (i < ballot->count && ballot->colours[i] != colour)
        i++;
    if (i == ballot->count) {
        ballot->colours[ballot->count] = colour;
        ballot->votes[ballot->count++] = 0;
    }
    ballot->votes[i] += brightness(colour) < OUTLINE_BRIGHTNESS ? OUTLINE_VOTES : VOTES;
    ballot->pixels++;
}

static Colour outcome(const Ballot *ballot, gboolean blends)
{
    int winner = 0, total = 0;
    Colour mean = 0;
    for (int i = 0; i < ballot->count; i++) {
        winner = ballot->votes[i] > ballot->votes[winner] ? i : winner;
        total += ballot->votes[i];
        mean = mixed_colour(mean, ballot->colours[i], 256 * ballot->votes[i] / total);
    }
    return blends ? mixed_colour(ballot->colours[winner], mean, 176) : ballot->colours[winner];
}

Image *shrunk(const Image *image, int width, int height, gboolean blends)
{
    g_assert(width * height <= LARGEST_BLOCK);
    Image *small =
        image_new((image->width + width - 1) / width, (image->height + height - 1) / height);
    int above = small->height * height - image->height, fullest = 0, fullest_at = 0;
    Colour fullest_colour = 0;
    for (int at = 0; at < small->width * small->height; at++) {
        int left = at % small->width * width, top = at / small->width * height - above;
        Ballot ballot;
        ballot.count = ballot.pixels = 0;
        for (int y = MAX(top, 0); y < top + height; y++)
            for (int x = left; x < MIN(left + width, image->width); x++)
                if (image_get(image, x, y) >> 31)
                    vote(&ballot, image_get(image, x, y) | OPAQUE);
        Colour colour = ballot.count ? outcome(&ballot, blends) : 0;
        if (16 * ballot.pixels >= 7 * width * height)
            small->pixels[at] = colour;
        if (ballot.pixels > fullest) {
            fullest = ballot.pixels;
            fullest_at = at;
            fullest_colour = colour;
        }
    }
    small->pixels[fullest_at] = fullest_colour; /* so that nothing is too small to be seen */
    return small;
}
