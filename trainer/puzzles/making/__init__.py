"""Where puzzles come from: scenes, self-play, proofs and packs."""
