/* As Chromium does in a frame when the user blocks other sites' data. */
"use strict";

Object.defineProperty(window, "localStorage", {
    get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
    },
});
