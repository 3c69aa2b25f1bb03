/* What differs between cc65's tools and SDCC's. */
#pragma once

#include "tool/link/link.h"

typedef struct {
    const char *compiler; /* the program, which is also its Debian package */
    const char *object_suffix;
    const char *export_directive;
    const char *import_directive; /* which links a name in even if nothing uses it */
    guint8 call_opcode;
    guint trampoline_stack; /* bytes that a call through a trampoline adds */
    guint library_stack;    /* bytes that the deepest routine of the compiler's library takes */

    /* Whether a line of the compiler's assembly, without its indent, only declares something. */
    gboolean (*is_declaration)(const char *line);
    /* The stack that a compiled function takes, its return address included. */
    guint (*measure_stack)(char **lines);

    /* `includes` are folders. The object is written in `folder`. */
    gboolean (*assemble)(Cpu cpu, const char *source, GPtrArray *includes, const char *folder,
                         const char *object, GError **error);
    /* Fills in the sizes and names of the file's object. */
    gboolean (*inspect)(const char *folder, PortFile *file, GError **error);

    /* Appends the assembly that puts this code at the routine's spot. */
    void (*write_routine)(const Link *link, const Routine *routine, const char *code, GString *out);
    /* Links the object called game with the port files. Fills in link->labels and, if it is given,
     * the image. */
    gboolean (*link)(Link *link, guint8 *image, GError **error);
} Toolchain;

extern const Toolchain CC65_TOOLCHAIN, SDCC_TOOLCHAIN;

static inline const Toolchain *toolchain_for(Cpu cpu)
{
    return cpu == CPU_6502 ? &CC65_TOOLCHAIN : &SDCC_TOOLCHAIN;
}

PortFile *port_file_new(Place place, char *object);
void port_file_free(PortFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PortFile, port_file_free)

/* Runs the command that has been built. */
gboolean run_built(GStrvBuilder *builder, const char *package, const char *folder, GError **error);

/* The lines of a file that a tool wrote in the folder. */
char **read_lines(const char *folder, const char *name, GError **error);

/* Reads link->labels from such a file. The pattern has the groups `name` and `address`, in hex. */
gboolean read_labels(Link *link, const char *name, const char *pattern, GError **error);
