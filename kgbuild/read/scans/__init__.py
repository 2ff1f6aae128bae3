"""Scans: which pages need OCR, their pictures, the engine and its cache, and its lines as pages of positioned words."""
