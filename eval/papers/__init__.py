"""KgDg's tables, rerun. `tables` lays them out as `trials`, `lab` trains those, and `rows` compares them."""
