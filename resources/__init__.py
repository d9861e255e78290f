"""Files that ship with the app: MNIST, the presets, the icon and the style sheet."""
