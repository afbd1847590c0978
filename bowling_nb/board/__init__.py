"""Score files, standings and exports: all that the teacher's board shows."""
