"""The commands. Only these may start a thread or a process."""
