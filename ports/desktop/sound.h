/* What the desktop's sound chip and the tool agree on. */
#pragma once

#define CW_SAMPLE_RATE 48000
#define CW_DESKTOP_PHASE_BITS 18
