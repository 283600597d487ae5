"""Each module here has a `blueprint`, and the application registers them all."""
