"""Corpus -> draws -> Result. docs/model.md gives the equations."""
