"""The level being edited and the edits that can be made to it. Nothing here draws."""
