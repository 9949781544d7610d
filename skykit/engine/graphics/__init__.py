"""What a frame is made of: the draw list, colours, the viewport, the camera, parallax and particles."""
