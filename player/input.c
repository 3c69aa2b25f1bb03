#include "player/input.h"

#include "include/cartwright/pad.h"

/* About 0.38 of a stick's travel, the sine of 22.5 degrees: all eight directions are equally wide.
 */
enum { STICK_THRESHOLD = 12500 };

/* By position, so that they lie alike on every layout. */
static const struct {
    SDL_Scancode key;
    guint8 pad, button;
} KEYS[] = {
    {SDL_SCANCODE_UP, 0, CW_UP},         {SDL_SCANCODE_DOWN, 0, CW_DOWN},
    {SDL_SCANCODE_LEFT, 0, CW_LEFT},     {SDL_SCANCODE_RIGHT, 0, CW_RIGHT},
    {SDL_SCANCODE_X, 0, CW_A},           {SDL_SCANCODE_SPACE, 0, CW_A},
    {SDL_SCANCODE_Z, 0, CW_B},           {SDL_SCANCODE_RETURN, 0, CW_START},
    {SDL_SCANCODE_RSHIFT, 0, CW_SELECT}, {SDL_SCANCODE_BACKSPACE, 0, CW_SELECT},
    {SDL_SCANCODE_W, 1, CW_UP},          {SDL_SCANCODE_S, 1, CW_DOWN},
    {SDL_SCANCODE_A, 1, CW_LEFT},        {SDL_SCANCODE_D, 1, CW_RIGHT},
    {SDL_SCANCODE_G, 1, CW_A},           {SDL_SCANCODE_F, 1, CW_B},
    {SDL_SCANCODE_T, 1, CW_START},       {SDL_SCANCODE_R, 1, CW_SELECT},
};

static const guint8 CONTROLLER_BUTTONS[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = CW_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = CW_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = CW_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = CW_RIGHT,
    [SDL_CONTROLLER_BUTTON_A] = CW_A,
    [SDL_CONTROLLER_BUTTON_Y] = CW_A,
    [SDL_CONTROLLER_BUTTON_B] = CW_B,
    [SDL_CONTROLLER_BUTTON_X] = CW_B,
    [SDL_CONTROLLER_BUTTON_START] = CW_START,
    [SDL_CONTROLLER_BUTTON_BACK] = CW_SELECT,
};

static gboolean is_in_use(const Input *input, int device)
{
    SDL_GameController *open =
        SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    return open && (open == input->controllers[0] || open == input->controllers[1]);
}

/* A controller keeps its pad for as long as it is plugged in, and a spare one takes a free pad. */
static void assign_controllers(Input *input)
{
    for (guint pad = 0; pad < G_N_ELEMENTS(input->controllers); pad++) {
        SDL_GameController **controller = &input->controllers[pad];
        if (*controller && !SDL_GameControllerGetAttached(*controller))
            g_clear_pointer(controller, SDL_GameControllerClose);
        for (int device = 0; !*controller && device < SDL_NumJoysticks(); device++)
            if (SDL_IsGameController(device) && !is_in_use(input, device))
                *controller = SDL_GameControllerOpen(device);
    }
}

void input_notice(Input *input, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED || event->type == SDL_CONTROLLERDEVICEREMOVED)
        assign_controllers(input);
    if (event->type == SDL_KEYDOWN && !event->key.repeat)
        for (guint i = 0; i < G_N_ELEMENTS(KEYS); i++)
            if (KEYS[i].key == event->key.keysym.scancode)
                input->tapped[KEYS[i].pad] |= KEYS[i].button;
}

static guint8 stick(SDL_GameController *controller, SDL_GameControllerAxis axis, guint8 less,
                    guint8 more)
{
    int position = SDL_GameControllerGetAxis(controller, axis);
    return position < -STICK_THRESHOLD ? less : position > STICK_THRESHOLD ? more : 0;
}

static guint8 controller_buttons(SDL_GameController *controller)
{
    guint8 held = stick(controller, SDL_CONTROLLER_AXIS_LEFTX, CW_LEFT, CW_RIGHT) |
                  stick(controller, SDL_CONTROLLER_AXIS_LEFTY, CW_UP, CW_DOWN);
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++)
        if (SDL_GameControllerGetButton(controller, button))
            held |= CONTROLLER_BUTTONS[button];
    return held;
}

guint8 input_read(Input *input, guint pad)
{
    guint8 held = input->tapped[pad];
    input->tapped[pad] = 0;
    const Uint8 *is_down = SDL_GetKeyboardState(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(KEYS); i++)
        if (KEYS[i].pad == pad && is_down[KEYS[i].key])
            held |= KEYS[i].button;
    /* Keys with Alt are for the window and the desktop. */
    if (SDL_GetModState() & KMOD_ALT)
        held = 0;
    return input->controllers[pad] ? held | controller_buttons(input->controllers[pad]) : held;
}
