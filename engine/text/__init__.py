"""Text as people type it: normalising, segmenting, number words. It knows nothing of the skills."""
