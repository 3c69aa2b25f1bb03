#include "player/input.h"

#include "ports/standalone/controls.h"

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
