"""The Workshop's menus."""
