"""The arcade game as shapes."""
