/* Game controllers, played by SDL's virtual ones. */
#include "include/cartwright/pad.h"
#include "player/input.h"

static SDL_Joystick *plug_in(void)
{
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    g_assert_cmpint(device, >=, 0);
    return SDL_JoystickOpen(device);
}

static void assert_pads(Input *input, guint first, guint second)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        input_notice(input, &event);
    g_assert_cmphex(input_read(input, 0), ==, first);
    g_assert_cmphex(input_read(input, 1), ==, second);
}

static void controllers_come_and_go_and_keep_their_pads(void)
{
    /* Any real ones that are plugged in stay out of it. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    g_assert_cmpint(SDL_Init(SDL_INIT_GAMECONTROLLER), ==, 0);
    Input input = {0};
    SDL_Joystick *first = plug_in(), *second = plug_in();
    assert_pads(&input, 0, 0);

    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, 5000);
    assert_pads(&input, CW_A | CW_UP, CW_LEFT);

    SDL_JoystickDetachVirtual(0);
    assert_pads(&input, 0, CW_LEFT);
    SDL_JoystickSetVirtualButton(plug_in(), SDL_CONTROLLER_BUTTON_START, 1);
    assert_pads(&input, CW_START, CW_LEFT);
    SDL_Quit();
}

static void a_key_tapped_between_two_frames_counts_once(void)
{
    Input input = {0};
    input_notice(&input,
                 &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_X}});
    g_assert_cmphex(input_read(&input, 0), ==, CW_A);
    g_assert_cmphex(input_read(&input, 0), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/controllers_come_and_go_and_keep_their_pads",
                    controllers_come_and_go_and_keep_their_pads);
    g_test_add_func("/a_key_tapped_between_two_frames_counts_once",
                    a_key_tapped_between_two_frames_counts_once);
    return g_test_run();
}
