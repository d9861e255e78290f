"""Everything that a panel can ask for, in groups. Only these change the state."""
