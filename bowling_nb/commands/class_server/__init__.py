"""The server behind `bowling-class`: Voila, with a door, a register and a kernel for each pupil."""
