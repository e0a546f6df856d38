"""From words to readings, whatever the state: tagger, reduction, verbatim or else readings, clauses."""
