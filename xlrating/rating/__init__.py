"""The math: dated rules, formulas, floors, the passes over a section, norms, Elo and FIDE."""
