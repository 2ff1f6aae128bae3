"""Curators' decisions on taxa: a false one rejected, or a treatment given to another name.

Together they make one patch for each document, which lies over the decisions on its records. The patch is taken off
before anything under it changes, and worked out anew afterwards. So decisions can be taken back in any order.
"""
