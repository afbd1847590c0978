"""The colours that pictures share."""

WHITE = "#ffffff"
NIGHT = "#141a2e"  # Ink on white, and the ground of a stage.
GREY = "#59627d"  # For captions and guide lines on white.
PALE = "#c9d1e8"  # The same, on the night.

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN = "#0072b2", "#e69f00", "#009e73"
RED, SKY, PINK = "#d55e00", "#56b4e9", "#cc79a7"
