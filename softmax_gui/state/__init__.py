"""What the window shows, and the commands that change it. There are no widgets here."""
