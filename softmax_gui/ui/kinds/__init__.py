"""How each kind of input is shown.

The module or folder with a kind's name has its `PRESENTER`. The other files are what all share.
"""
