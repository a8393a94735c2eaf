"""The playground: the six methods, refitted in the page while the reader moves the points."""
