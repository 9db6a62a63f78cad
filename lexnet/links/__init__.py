"""Typed links, which add what words mean to what they go with. They never change a count."""
