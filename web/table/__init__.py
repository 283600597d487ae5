"""The log page's state, and the shapes of the API that it writes through."""
