"""The outline of a text: paragraphs, headings, treatments, sections and sentences."""
