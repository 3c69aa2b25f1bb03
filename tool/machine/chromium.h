/* The machine that plays a page. ports/web/chromium.js is its half inside the browser. */
#pragma once

#include "tool/machine/machine.h"

extern const Machine CHROMIUM;
