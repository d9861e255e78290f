"""The features of pictures, and the ways to turn a drawing into a picture."""
