/* A routine's stage follows from its name or that of its file, in the engine or in any port. */
#include "tool/profile/profile.h"

#include "tool/support/files.h"

const char *const STAGE_NAMES[STAGE_COUNT] = {
    [STAGE_PADS] = "pads",
    [STAGE_TIMERS] = "timers",
    [STAGE_SPAWNERS] = "spawners",
    [STAGE_BEHAVIOURS] = "behaviours",
    [STAGE_MOTION] = "motion",
    [STAGE_CONTACTS] = "contacts",
    [STAGE_STAGE] = "stage",
    [STAGE_CAMERA] = "camera",
    [STAGE_MAPS] = "maps and saves",
    [STAGE_GAME] = "game code",
    [STAGE_SPRITES] = "sprites",
    [STAGE_SCENERY] = "scenery",
    [STAGE_PANEL] = "panel",
    [STAGE_SOUND] = "sound",
    [STAGE_INTERRUPTS] = "interrupts",
    [STAGE_OTHER] = "other",
    [STAGE_SPARE] = "spare time",
};

static const char *const NAMES[STAGE_COUNT] = {
    [STAGE_PADS] = "pad pads cw_port_pad",
    [STAGE_TIMERS] = "timer",
    [STAGE_SPAWNERS] = "spawner",
    [STAGE_BEHAVIOURS] =
        "behaviour walk steering path scene stride jump dash ladders wall_jump ledges",
    [STAGE_MOTION] = "motion move hot_move walls careful carry platforms slopes feel",
    [STAGE_CONTACTS] = "contact combat zones push stomp cw_seek",
    [STAGE_STAGE] = "stage actor cw_find_strays",
    [STAGE_CAMERA] = "camera rooms view",
    [STAGE_MAPS] = "map maze save",
    [STAGE_SPRITES] = "sprites sprites_twin patterns streams depth",
    [STAGE_SCENERY] = "scroll cards strips names rows rows_twin tiles queue transfer changes",
    [STAGE_PANEL] = "panel text splits",
    [STAGE_SOUND] = "sound sound_twin song",
    [STAGE_SPARE] = "cw_port_use_spare_time",
};

static Stage stage_with(const char *name)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        g_auto(GStrv) names = g_strsplit(NAMES[stage] ? NAMES[stage] : "", " ", -1);
        if (g_strv_contains((const char *const *)names, name))
            return stage;
    }
    return STAGE_OTHER;
}

Stage stage_of(const Label *routine)
{
    if (routine->kind == LABEL_TRAMPOLINE || !routine->place.file)
        return STAGE_OTHER;
    if (!routine->ours)
        return STAGE_GAME;
    g_autofree char *stem = file_stem(routine->place.file);
    Stage named = g_str_has_prefix(routine->name, "cw_") ? stage_with(routine->name) : STAGE_OTHER;
    return named != STAGE_OTHER ? named : stage_with(stem);
}

/* What a stage calls is its own cost: a spawner pays for the actor that it makes. */
Stage stage_within(Stage caller, Stage own)
{
    if (caller == STAGE_GAME)
        return caller;
    return caller == STAGE_OTHER || own == STAGE_GAME || own == STAGE_SOUND ? own : caller;
}
