"""One module for each kind of input that has an editor. Each names its class as `EDITOR`."""
