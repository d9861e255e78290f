"""A class has one colour, in the window and in a report."""

# Matthew Petroff's ten colours, which stay apart under the common kinds of colour blindness.
CLASS_COLOURS = (
    "#3f90da", "#ffa90e", "#bd1f01", "#94a4a2", "#832db6",
    "#a96b59", "#e76300", "#b9ac70", "#717581", "#92dadd",
)  # fmt: skip
