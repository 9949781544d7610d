"""The buildings that the courier runs on, in Run and in any level: their walls, props and birds."""
