	.area _CODE
_hold_interrupts::
	di
	ret

_allow_interrupts::
	ei
	ret
