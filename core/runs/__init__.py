"""A run: the record of one training, and how it is made, rewound and stored."""
