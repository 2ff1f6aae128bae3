"""Shipped facts that hold in any language: the glossary, the alignment, and gazetteers of names and places."""
