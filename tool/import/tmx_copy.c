/* Copies a map and its tilesets, changing nothing in them but the paths. */
#include "tool/import/tmx.h"

static gboolean copy_xml(Copier *copier, const char *path, const char *root, const char *copy,
                         GError **error);

static gboolean copy_reference(Copier *copier, xmlNode *node, GError **error)
{
    g_autofree char *path = find_reference(xml_text(node, "source", ""), (const char *)node->name,
                                           xml_place(node), error);
    if (!path)
        return FALSE;
    gboolean is_new, is_image = xml_is(node, "image");
    const char *name = copier_name(copier, path, is_image, &is_new);
    g_autofree char *copy = g_strconcat(COPIED_ART_FOLDER "/", name, NULL);
    gboolean from_map = xml_is(xmlDocGetRootElement(node->doc), "map");
    xmlSetProp(node, BAD_CAST "source", BAD_CAST(from_map ? copy : name));
    if (!is_new)
        return TRUE;
    return is_image ? copy_image(copier, path, copy, error)
                    : copy_xml(copier, path, "tileset", copy, error);
}

static gboolean copy_references(Copier *copier, xmlNode *parent, GError **error)
{
    FOR_EACH_ELEMENT (child, parent) {
        gboolean refers =
            (xml_is(child, "image") || xml_is(child, "tileset")) && *xml_text(child, "source", "");
        if (!(refers ? copy_reference : copy_references)(copier, child, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean copy_xml(Copier *copier, const char *path, const char *root, const char *copy,
                         GError **error)
{
    g_autoptr(Xml) file = xml_read(path, root, error);
    g_autofree char *destination = g_build_filename(copier->folder, copy, NULL);
    return file && copy_references(copier, file->root, error) &&
           xml_write(file, destination, error);
}

gboolean copy_tmx(Copier *copier, const char *path, const char *copy, GError **error)
{
    return copy_xml(copier, path, "map", copy, error);
}
