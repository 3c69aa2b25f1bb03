/* Gravity, and what a kind can do with it: heights and times from game.yaml become speeds. */
#include "engine/flags.h"
#include "tool/project/loader.h"

static int height_reached(int speed, int gravity)
{
    int height = 0;
    while ((speed -= gravity) > 0)
        height += speed;
    return height;
}

int speed_to_reach(Loader *loader, guint kind, Node *height, int fallback)
{
    int gravity = (int)get_entry(loader->settings, "kind_gravity", kind), speed = gravity;
    int wanted = (int)node_integer(height, fallback, 0, 1024) * ONE_PIXEL;
    if (!gravity || !wanted)
        return 0;
    while (speed <= CW_TOP_SPEED && height_reached(speed, gravity) < wanted)
        speed++;
    if (speed > CW_TOP_SPEED && height)
        node_mistake(height,
                     "at the engine's top speed of 8 px a tick, '%s' rises %d px; give that or "
                     "less, or weaken its gravity with a longer jump 'time'",
                     ((Kind *)loader->game->kinds->pdata[kind])->name,
                     height_reached(CW_TOP_SPEED, gravity) / ONE_PIXEL);
    return MIN(speed, CW_TOP_SPEED);
}

/* The gravity that brings a jump of this height to its top in this time. */
static int gravity_of(Node *jump)
{
    int height = (int)node_integer(node_need(jump, "height", "40"), 40, 1, 255) * ONE_PIXEL;
    int time = (int)node_integer(node_need(jump, "time", "20"), 20, 1, 120);
    int gravity = MAX(1, (int)(2.0 * height / (time * (time + 1)) + 0.5));
    if (gravity >= ONE_PIXEL || height_reached(CW_TOP_SPEED, gravity) < height)
        node_mistake(jump,
                     "this jump is faster than the engine's 8 px a tick, or pulls harder than "
                     "1; give it more time or less height");
    return gravity;
}

void load_gravity(Loader *loader, guint kind, Node *node, Node *jump)
{
    Node *given = node_get(node, "gravity");
    if (given && jump)
        node_mistake(given, "the jump's height and time set the gravity already; remove this");
    int gravity = node_fixed(given, jump ? gravity_of(jump) : 0, 0, 0.996);
    set_entry(loader->settings, "kind_gravity", kind, gravity);
    set_entry(loader->settings, "kind_fall", kind,
              node_fixed(node_get(node, "fall"), 4 * ONE_PIXEL, SLOWEST, 8));
    if (gravity)
        add_kind_flags(loader, kind, CW_IS_MOVING);
}

static void load_jump(Loader *loader, guint kind, Node *jump)
{
    Settings *settings = loader->settings;
    Node *height = node_get(jump, "height"), *running = node_get(jump, "running");
    set_entry(settings, "kind_jump_speed", kind, speed_to_reach(loader, kind, height, 0));
    set_entry(settings, "kind_running_jump_speed", kind,
              speed_to_reach(loader, kind, running ? running : height, 0));
    set_entry(settings, "kind_coyote", kind, node_integer(node_get(jump, "coyote"), 5, 0, 60));
    set_entry(settings, "kind_jump_buffer", kind, node_integer(node_get(jump, "buffer"), 5, 0, 60));
    set_entry(settings, "kind_air_jumps", kind, node_integer(node_get(jump, "in_air"), 0, 0, 255));
}

static void load_pace(Loader *loader, guint kind, Node *walk)
{
    Settings *settings = loader->settings;
    Node *accelerate = node_option(walk, "accelerate"), *brake = node_option(walk, "brake"),
         *air = node_option(walk, "air");
    set_entry(settings, "kind_run_speed", kind,
              node_fixed(node_option(walk, "run"), 0, SLOWEST, 8));
    if (!accelerate && !brake && !air)
        return;
    if (get_entry(settings, "kind_flags", kind) & CW_IS_EASED)
        node_mistake(walk, "this both eases and accelerates; remove 'ease'");
    int speed = (int)get_entry(settings, "kind_walk_speed", kind);
    int up = (int)node_integer(accelerate, 1, 1, 255), down = (int)node_integer(brake, up, 1, 255);
    int gain = (speed + up - 1) / up, loss = (speed + down - 1) / down;
    int grip = node_fixed(air, ONE_PIXEL, 0, 1);
    set_entry(settings, "kind_gain", kind, gain);
    set_entry(settings, "kind_brake", kind, loss);
    set_entry(settings, "kind_air_gain", kind, (gain * grip + ONE_PIXEL - 1) / ONE_PIXEL);
    set_entry(settings, "kind_air_brake", kind, (loss * grip + ONE_PIXEL - 1) / ONE_PIXEL);
}

static void load_wall_jump(Loader *loader, guint kind, Node *node)
{
    Settings *settings = loader->settings;
    if (!get_entry(settings, "kind_jump_speed", kind))
        node_mistake(node,
                     "a wall jump is as high as a jump; add 'jump: { height: 40, time: 20 }'");
    set_entry(settings, "kind_wall_push", kind,
              node_fixed(node_main(node, "push", "2"), 2 * ONE_PIXEL, SLOWEST, 8));
    set_entry(settings, "kind_wall_slide", kind,
              node_fixed(node_option(node, "slide"), ONE_PIXEL, SLOWEST, 8));
    set_entry(settings, "kind_wall_ticks", kind,
              node_integer(node_option(node, "ticks"), 10, 0, 255));
}

static void load_dash(Loader *loader, guint kind, Node *node)
{
    Settings *settings = loader->settings;
    set_entry(settings, "kind_dash_speed", kind,
              node_fixed(node_main(node, "speed", "4"), 4 * ONE_PIXEL, SLOWEST, 8));
    set_entry(settings, "kind_dash_ticks", kind,
              node_integer(node_option(node, "ticks"), 10, 1, 120));
    set_entry(settings, "kind_dash_rest", kind,
              node_integer(node_option(node, "rest"), 20, 1, 120));
}

static void load_abilities(Loader *loader, guint kind, Node *node)
{
    Node *wall_jump = node_get(node, "wall_jump"), *dash = node_get(node, "dash");
    use_feature(loader->settings, "STRIDES");
    load_pace(loader, kind, node_get(node, "walk"));
    if (node_get(node, "jump"))
        load_jump(loader, kind, node_get(node, "jump"));
    read_callback(loader, node_get(node, "on_jump"), ACTOR_PARAMETER, "kind_on_jump", kind);
    if (wall_jump)
        load_wall_jump(loader, kind, wall_jump);
    if (dash)
        load_dash(loader, kind, dash);
    set_entry(loader->settings, "kind_climb_speed", kind,
              node_fixed(node_get(node, "climb"), 0, SLOWEST, 8));
}

static void refuse(Node *node, const char *need)
{
    if (node)
        node_mistake(node, "'%s' is for a kind %s", node->key, need);
}

void load_strides(Loader *loader, guint kind, Node *node)
{
    static const char *const ABILITIES[] = {"jump", "wall_jump", "dash", "climb", "on_jump"};
    static const char *const PACES[] = {"run", "accelerate", "brake", "air"};
    static const char NEEDS_BOTH[] =
        "that walks and falls; give it 'walk', and 'jump' or 'gravity'";
    Settings *settings = loader->settings;
    Node *walk = node_get(node, "walk"), *ledges = node_get(node, "ledges");
    load_gravity(loader, kind, node, node_get(node, "jump"));
    gboolean falls = get_entry(settings, "kind_gravity", kind) != 0;
    if (walk && falls) {
        load_abilities(loader, kind, node);
    } else {
        for (guint i = 0; i < G_N_ELEMENTS(ABILITIES); i++)
            refuse(node_get(node, ABILITIES[i]), NEEDS_BOTH);
        for (guint i = 0; i < G_N_ELEMENTS(PACES); i++)
            refuse(node_option(walk, PACES[i]), NEEDS_BOTH);
    }
    if (!falls) {
        refuse(ledges, "that falls; give it 'gravity'");
        refuse(node_get(node, "on_stomp"), "that falls; give it 'jump' or 'gravity'");
    }
    set_entry(settings, "kind_minds_ledges", kind,
              node_choice(ledges, 0, (const char *[]){"fall", "turn", NULL}));
    set_entry(settings, "kind_rebound", kind,
              speed_to_reach(loader, kind, node_get(node, "rebound"), 32));
    read_callback(loader, node_get(node, "on_hazard"), ACTOR_PARAMETER, "kind_on_hazard", kind);
}
