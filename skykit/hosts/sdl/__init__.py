"""The pygame host: a desktop window, or the page that pygbag runs it in."""
