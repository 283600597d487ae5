"""The review of a game and of many, comments on steps, and pictures to share."""
