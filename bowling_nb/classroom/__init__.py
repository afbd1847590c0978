"""An import path that users rely on. The code is in `course` and `board`."""
