//! Language identification by Markov chains over letters.
