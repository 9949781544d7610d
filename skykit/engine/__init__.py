"""The engine, in pure Python: it touches no pygame, browser, file or clock."""
