"""From words to readings, whatever the state: tagger, then reduction, then readings, then clauses."""
