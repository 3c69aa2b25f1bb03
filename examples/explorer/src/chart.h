#pragma once

/* Adds the room that Mira is in to the map screen. */
void chart_room(void);
