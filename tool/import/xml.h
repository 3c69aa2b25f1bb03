/* XML files, with errors that give the file and line. Entities and the network are never used.
 *
 * Reading an attribute always gives a usable value. If the attribute is bad, that is its fallback,
 * and the file keeps the first such fault for xml_check, so a run of attributes needs one test.
 */
#pragma once

#include "tool/model/image.h"
#include "tool/support/report.h"

#include <libxml/tree.h>

typedef struct {
    const char *path;
    xmlDoc *tree;
    xmlNode *root;
    gboolean is_made; /* by xml_new, from a file of another format */
    GError *fault;
} Xml;

/* `root` is the name that the outermost element must have, or NULL. */
Xml *xml_read(const char *path, const char *root, GError **error);
/* A tree that stands for a file of another format, and its elements. */
Xml *xml_new(const char *path, const char *root);
xmlNode *xml_add(xmlNode *parent, const char *name, int line);

gboolean xml_write(const Xml *xml, const char *path, GError **error);
void xml_free(Xml *xml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Xml, xml_free)

#define FOR_EACH_ELEMENT(child, parent)                             \
    for (xmlNode * (child) = xmlFirstElementChild(parent); (child); \
         (child) = xmlNextElementSibling(child))

Place xml_place(const xmlNode *node);
gboolean xml_is(const xmlNode *node, const char *name);
xmlNode *xml_child(xmlNode *parent, const char *name); /* the first, or NULL */
char *xml_content(const xmlNode *node);

/* As a fallback: the attribute must be there. */
#define XML_REQUIRED G_MININT64

const char *xml_text(const xmlNode *node, const char *name, const char *fallback);
gint64 xml_integer(const xmlNode *node, const char *name, gint64 least, gint64 most,
                   gint64 fallback);
double xml_number(const xmlNode *node, const char *name, double least, double most,
                  double fallback);
gboolean xml_flag(const xmlNode *node, const char *name, gboolean fallback);
/* RRGGBB or AARRGGBB, with or without a #. */
Colour xml_colour(const xmlNode *node, const char *name, Colour fallback);
/* An index into NULL-terminated choices, of which the first is the fallback. */
int xml_choice(const xmlNode *node, const char *name, const char *const *choices);

/* Keeps a fault: the attribute is not `wanted`, such as "a number". */
void xml_reject(const xmlNode *node, const char *name, const char *wanted);

/* Fails if any attribute read so far from the node's file was bad. */
gboolean xml_check(const xmlNode *node, GError **error);
