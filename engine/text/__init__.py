"""Text as people type and save it: tokens, number words, files. It knows nothing of the skills."""
