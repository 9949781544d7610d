"""A game as a whole: its project, its stage and scenes, and the frame function that runs them."""
